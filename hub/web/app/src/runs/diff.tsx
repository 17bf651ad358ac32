import { ChevronRight } from "lucide-react";
import { memo, useCallback, useState, type ReactNode } from "react";
import { hub } from "../state/hub";
import { useQuery } from "../state/query";
import { bytes, count, exact, exactLine } from "../ui/format";
import { Loaded } from "../ui/states";
import { LineCounts } from "./parts";
import { readPatch, type FileDiff, type Line } from "./patch";

// A patch is whatever a run wrote, so the work of showing it is bounded at each step.
const LARGEST_PATCH = 2 * 1024 * 1024;
const FILES_AT_ONCE = 100;
const LINES_AT_ONCE = 500;
const LONGEST_LINE = 1000;

const SIGNS = { added: "+", removed: "−", context: "", note: "" };

const LineRow = memo(function LineRow({ line: { kind, text, before, after } }: { line: Line }) {
  // Each line of a Windows file ends in CR, so that is marked only where it may be the change.
  const hasReturn = text.endsWith("\r");
  const line = hasReturn ? text.slice(0, -1) : text;
  return (
    <div className={`diff-line ${kind}`}>
      <span>{before}</span>
      <span>{after}</span>
      <span>{SIGNS[kind]}</span>
      <span className="diff-text">
        {exact(line.slice(0, LONGEST_LINE))}
        {line.length > LONGEST_LINE && (
          <em> and {count(line.length - LONGEST_LINE, "more character")}</em>
        )}
        {hasReturn && kind !== "context" && <em> CR</em>}
      </span>
    </div>
  );
});

function FileView({ file, startsOpen }: { file: FileDiff; startsOpen: boolean }) {
  const [open, setOpen] = useState(startsOpen);
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const { name, notes, added, removed, lines } = file;
  const title = (
    <span className="diff-name">
      {exactLine(name)} <span className="muted">{exactLine(notes.join(", "))}</span>
    </span>
  );
  if (lines.length === 0) return <li className="diff-head plain">{title}</li>;
  return (
    <li>
      <button className="diff-head" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight />
        {title}
        <LineCounts added={added} removed={removed} />
      </button>
      {open && lines.slice(0, shown).map((line, index) => <LineRow key={index} line={line} />)}
      {open && lines.length > shown && (
        <button className="text-button" onClick={() => setShown(shown + LINES_AT_ONCE)}>
          Show more of {count(lines.length, "line")}
        </button>
      )}
    </li>
  );
}

function FileViews({ files }: { files: FileDiff[] }) {
  const [shown, setShown] = useState(FILES_AT_ONCE);
  let room = LINES_AT_ONCE;
  return (
    <ul className="diff" aria-label="Changed files">
      {files.slice(0, shown).map((file, index) => {
        const fits = file.lines.length <= room;
        if (fits) room -= file.lines.length;
        return <FileView key={index} file={file} startsOpen={fits} />;
      })}
      {files.length > shown && (
        <li>
          <button className="text-button" onClick={() => setShown(shown + FILES_AT_ONCE)}>
            Show more of {count(files.length, "file")}
          </button>
        </li>
      )}
    </ul>
  );
}

/** The patch's files, or the reason why they are not shown. */
async function fetchPatch(artifactId: string): Promise<FileDiff[] | string> {
  const { artifact } = await hub.call("artifacts.get", { artifactId });
  if (artifact.size > LARGEST_PATCH)
    return `At ${bytes(artifact.size)}, the diff is too large to show here.`;
  const patch = await (await hub.download(artifactId)).text();
  try {
    return readPatch(patch);
  } catch {
    return "The diff cannot be shown here.";
  }
}

/** `instead` is rendered if the patch cannot be shown. */
export default function Diff({ artifactId, instead }: { artifactId: string; instead: ReactNode }) {
  const query = useQuery(useCallback(() => fetchPatch(artifactId), [artifactId]));
  return (
    <Loaded query={query}>
      {(files) =>
        typeof files === "string" ? (
          <>
            <p className="hint">{files} Download it to read it.</p>
            {instead}
          </>
        ) : (
          <FileViews files={files} />
        )
      }
    </Loaded>
  );
}
