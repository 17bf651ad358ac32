import { Download, File } from "lucide-react";
import { useState } from "react";
import type { Artifact } from "spoke-client";
import { hub } from "../state/hub";
import { Dialog, showDialog } from "../ui/dialogs";
import { bytes, exact } from "../ui/format";

const LARGEST_PREVIEW = 10 * 1024 * 1024;

function Attachment({ artifact: { id, name, size, mimeType } }: { artifact: Artifact }) {
  // The uploader chooses the MIME type, so an "image" may fail to load.
  const [broken, setBroken] = useState(false);
  const url = hub.urlOf(`/api/artifacts/${id}/content`).href;
  const download = (
    <a className="file" href={url} download={name}>
      <File />
      <span className="clipped">{exact(name)}</span>
      <span className="hint">{bytes(size)}</span>
      <Download />
    </a>
  );
  if (broken || size > LARGEST_PREVIEW || !/^image\/(png|jpeg|gif|webp)$/.test(mimeType))
    return download;
  const enlarge = () =>
    showDialog(
      <Dialog title={exact(name)} kind="wide">
        <img className="enlarged" src={url} alt={name} />
        {download}
      </Dialog>,
    );
  return (
    <button className="picture" onClick={enlarge}>
      <img src={url} alt={name} onError={() => setBroken(true)} />
    </button>
  );
}

export function Files({ artifacts }: { artifacts: Artifact[] }) {
  if (artifacts.length === 0) return null;
  return (
    <div className="files">
      {artifacts.map((artifact) => (
        <Attachment key={artifact.id} artifact={artifact} />
      ))}
    </div>
  );
}
