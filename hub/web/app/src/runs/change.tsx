import { Download, FileDiff, TriangleAlert } from "lucide-react";
import { Suspense, lazy } from "react";
import type { Change, Run } from "spoke-client";
import { hub, sentence } from "../state/hub";
import { inWorkspace } from "../state/links";
import { CopyLine } from "../ui/controls";
import { count, exactLine } from "../ui/format";
import { Boundary, Skeleton } from "../ui/states";
import { HandOverButton } from "./hand-over";
import { LineCounts } from "./parts";

const Diff = lazy(() => import("./diff"));

const NAMES_ON_A_CARD = 5;

function FileNames({ change: { files, fileCount }, most }: { change: Change; most: number }) {
  const shown = files.slice(0, most);
  return (
    <ul className="change-files">
      {shown.map((name, index) => (
        <li key={index}>{exactLine(name)}</li>
      ))}
      {fileCount > shown.length && (
        <li className="muted">and {count(fileCount - shown.length, "more file")}</li>
      )}
    </ul>
  );
}

function Autorun({ names, most }: { names: string[]; most: number }) {
  if (names.length === 0) return null;
  return (
    <p className="notice warn with-icon">
      <TriangleAlert />
      <span>
        Read these before you apply it, because they run by themselves:{" "}
        <strong>{names.slice(0, most).map(exactLine).join(", ")}</strong>
        {names.length > most && ` and ${names.length - most} more`}
      </span>
    </p>
  );
}

/** With `onOpen` it is a summary, and without it the whole diff. */
export function ChangeView({ run, onOpen }: { run: Run; onOpen?: () => void }) {
  const { change, changeProblem } = run;
  const problem = changeProblem && (
    <p className="notice bad change-problem">
      {change ? "The change is not complete." : "No change came back."} {sentence(changeProblem)}
    </p>
  );
  if (!change) {
    const isAwaited = run.changePending && run.finishedAt;
    return isAwaited ? <p className="hint">Waiting for what it changed.</p> : problem;
  }
  const most = onOpen ? NAMES_ON_A_CARD : Infinity;
  const names = <FileNames change={change} most={most} />;
  return (
    <div className="change" role="group" aria-label={`Change by ${run.agent}`}>
      <div className="change-head">
        <FileDiff />
        <strong>{count(change.fileCount, "file")} changed</strong>
        <LineCounts added={change.added} removed={change.removed} />
        <span className="tools">
          {onOpen && (
            <button className="button small" onClick={onOpen}>
              View the diff
            </button>
          )}
          {onOpen && <HandOverButton run={run} />}
          <a
            className="button small"
            href={hub.urlOf(`/api/artifacts/${change.artifactId}/content`).href}
            download
          >
            <Download /> Download
          </a>
        </span>
      </div>
      {onOpen && names}
      <Autorun names={change.autorun} most={most} />
      {problem}
      <CopyLine text={inWorkspace(`spoke change apply ${run.id}`)} what="command" />
      {!onOpen && (
        <Boundary instead={names}>
          <Suspense fallback={<Skeleton rows={1} />}>
            <Diff artifactId={change.artifactId} instead={names} />
          </Suspense>
        </Boundary>
      )}
    </div>
  );
}
