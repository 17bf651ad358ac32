// A git patch as files and numbered lines.
import { parsePatch, type StructuredPatch } from "diff";

export interface Line {
  kind: "added" | "removed" | "context" | "note";
  text: string;
  before?: number;
  after?: number;
}

export interface FileDiff {
  name: string;
  /** What happened to it besides its lines, such as "renamed from a.txt". */
  notes: string[];
  added: number;
  removed: number;
  lines: Line[];
}

const MODES: Partial<Record<string, string>> = {
  "100644": "not executable",
  "100755": "executable",
  "120000": "symbolic link",
  "160000": "submodule",
};

function pathOf(name = ""): string {
  return name.replace(/^[ab]\//, "");
}

function notesOf(file: StructuredPatch, hasLines: boolean): string[] {
  const { isCreate, isDelete, isRename, isCopy, isBinary, newMode = "" } = file;
  const showsMode = newMode !== "" && !(isCreate && newMode === "100644");
  return [
    isCreate && (hasLines || isBinary ? "new" : "new, empty"),
    isDelete && "deleted",
    isRename && `renamed from ${pathOf(file.oldFileName)}`,
    isCopy && `copied from ${pathOf(file.oldFileName)}`,
    isBinary && "binary",
    showsMode && `${isCreate ? "" : "now "}${MODES[newMode] ?? newMode}`,
  ].filter((note) => typeof note === "string");
}

function linesOf({ hunks }: StructuredPatch): Line[] {
  return hunks.flatMap((hunk) => {
    let { oldStart: before, newStart: after } = hunk;
    const lines = hunk.lines.map((line): Line => {
      const text = line.slice(1);
      if (line.startsWith("+")) return { kind: "added", text, after: after++ };
      if (line.startsWith("-")) return { kind: "removed", text, before: before++ };
      if (line.startsWith("\\")) return { kind: "note", text: text.trim() };
      return { kind: "context", text, before: before++, after: after++ };
    });
    return hunk.oldStart > 1 ? [{ kind: "note", text: "⋯" }, ...lines] : lines;
  });
}

export function readPatch(patch: string): FileDiff[] {
  // The library knows a binary file only by the line that git writes when it leaves the bytes out.
  const files = parsePatch(patch.replaceAll("\nGIT binary patch\n", "\nBinary files differ\n"));
  return files.map((file) => {
    const lines = linesOf(file);
    return {
      name: pathOf(file.isDelete ? file.oldFileName : file.newFileName),
      notes: notesOf(file, lines.length > 0),
      added: lines.filter(({ kind }) => kind === "added").length,
      removed: lines.filter(({ kind }) => kind === "removed").length,
      lines,
    };
  });
}
