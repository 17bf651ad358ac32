import { memo, useState } from "react";
import { Plain, Prose } from "./prose";

const AT_FIRST = { characters: 12_000, lines: 200 };
const LONGEST_PARSED = 64_000;

function startOf(text: string): string {
  return text.slice(0, AT_FIRST.characters).split("\n", AT_FIRST.lines).join("\n");
}

function endOf(text: string): string {
  return text.slice(-AT_FIRST.characters).split("\n").slice(-AT_FIRST.lines).join("\n");
}

/** A long text is collapsed to its start, or to its end while `streaming`. */
export const Markdown = memo(function Markdown({
  text,
  mentions = [],
  streaming,
}: {
  text: string;
  mentions?: string[];
  streaming?: boolean;
}) {
  const [whole, setWhole] = useState(false);
  const shown = whole ? text : (streaming ? endOf : startOf)(text);
  const isCut = shown.length < text.trimEnd().length;
  // A text that has lost its start may begin inside a block of code.
  const isPlain = shown.length > LONGEST_PARSED || (streaming && isCut);
  return (
    <div className={`prose ${streaming ? "streaming" : ""}`}>
      {isPlain ? <Plain text={shown} /> : <Prose text={shown} mentions={mentions} />}
      {isCut && (
        <button className="text-button" onClick={() => setWhole(true)}>
          Show all
        </button>
      )}
    </div>
  );
});
