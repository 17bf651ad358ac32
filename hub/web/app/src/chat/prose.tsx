// Markdown as React elements. No HTML is ever made or parsed, so markup in a text stays text.
import { ImageOff, Square, SquareCheck } from "lucide-react";
import MarkdownIt, { type Token } from "markdown-it";
import { Fragment, Suspense, createElement, lazy, type CSSProperties, type ReactNode } from "react";
import { me } from "../state/store";
import { CopyButton } from "../ui/controls";
import { Boundary } from "../ui/states";

const Highlighted = lazy(() => import("./highlight"));

// Anyone can post a text that is made to be slow, such as a small table with a million cells.
const MOST_TOKENS = 8_000;
const DEEPEST = 16;
const LONGEST_HIGHLIGHTED = 10_000;
const LONGEST_STRIPPED = 4_000;

const MENTION = /((?<![\w/@])@[\w-]+)/;

const parser = new MarkdownIt({ breaks: true, linkify: true });
// Otherwise the name of a file, such as main.py, would be a link.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// The library ends a bare link before a straight quote, but not before a curly one.
const normalizeLink = parser.normalizeLink.bind(parser);
parser.normalizeLink = (url) => normalizeLink(url.replace(/[”’»]$/, ""));

// Agents write their plans as lists of "- [x] done" and "- [ ] to do".
parser.core.ruler.push("task_list", ({ tokens, Token }) => {
  for (const [index, { children, content }] of tokens.entries()) {
    const first = children?.[0];
    const mark = /^\[[ x]\] /i.exec(content)?.[0];
    if (tokens[index - 2]?.type !== "list_item_open" || !mark || !first?.content.startsWith(mark))
      continue;
    first.content = first.content.slice(mark.length);
    children?.unshift(new Token(mark === "[ ] " ? "to_do" : "done", "", 0));
  }
});

export function ExternalLink({ href, children }: { href: string | null; children: ReactNode }) {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function CodeBlock({ language, code }: { language?: string; code: string }) {
  return (
    <div className="code-block">
      <pre>
        {language && code.length <= LONGEST_HIGHLIGHTED ? (
          <Boundary instead={code}>
            <Suspense fallback={code}>
              <Highlighted language={language} code={code} />
            </Suspense>
          </Boundary>
        ) : (
          code
        )}
      </pre>
      <CopyButton text={code} label="Copy the code" />
    </div>
  );
}

/** Only the handles that the hub took as mentions are marked. */
function withMentions(text: string, mentions: string[]): ReactNode {
  if (mentions.length === 0) return text;
  return text.split(MENTION).map((piece, index) => {
    const handle = piece.slice(1).toLowerCase();
    if (index % 2 === 0 || !mentions.includes(handle)) return piece;
    const tone = handle === me().name || handle === "all" ? "warn" : "busy";
    return (
      <span key={index} className={`mention ${tone}`}>
        {piece}
      </span>
    );
  });
}

function leaf(token: Token, mentions: string[]): ReactNode {
  switch (token.type) {
    case "inline":
      return elements(token.children ?? [], mentions);
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "to_do":
      return <Square className="task-mark" role="img" aria-label="To do" />;
    case "done":
      return <SquareCheck className="task-mark good" role="img" aria-label="Done" />;
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return (
        <CodeBlock language={/\S+/.exec(token.info)?.[0]} code={token.content.replace(/\n$/, "")} />
      );
    case "image":
      // Loading a remote image would tell its host who is reading.
      return (
        <ExternalLink href={token.attrGet("src")}>
          <ImageOff /> {token.content.trim() || "image"}
        </ExternalLink>
      );
    default:
      return withMentions(token.content, mentions);
  }
}

function branch(opening: Token, children: ReactNode): ReactNode {
  if (opening.hidden) return children;
  switch (opening.type) {
    case "link_open":
      return <ExternalLink href={opening.attrGet("href")}>{children}</ExternalLink>;
    case "heading_open":
      // A message's headings are no part of the page's outline.
      return <p className="heading">{children}</p>;
    case "ordered_list_open":
      return <ol start={Number(opening.attrGet("start") ?? 1)}>{children}</ol>;
    case "table_open":
      return <table tabIndex={0}>{children}</table>;
    default: {
      const textAlign = opening.attrGet("style")?.split(":")[1] as CSSProperties["textAlign"];
      return createElement(opening.tag, { style: textAlign && { textAlign } }, children);
    }
  }
}

function elements(tokens: Token[], mentions: string[]): ReactNode {
  const parents: { opening: Token; siblings: ReactNode[] }[] = [];
  let nodes: ReactNode[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      parents.push({ opening: token, siblings: nodes });
      nodes = [];
      continue;
    }
    const parent = token.nesting === -1 ? parents.pop() : undefined;
    const node = parent ? branch(parent.opening, nodes) : leaf(token, mentions);
    nodes = parent?.siblings ?? nodes;
    nodes.push(<Fragment key={nodes.length}>{node}</Fragment>);
  }
  return nodes;
}

/** The words of a text without its Markdown, for an excerpt. */
export function wordsOf(text: string): string {
  if (text.length > LONGEST_STRIPPED) return text;
  const words = ({ type, content, children }: Token): string =>
    children?.map(words).join("") ?? (type.endsWith("break") ? " " : content);
  return parser.parse(text, {}).map(words).filter(Boolean).join(" ");
}

export function Plain({ text }: { text: string }) {
  return <p className="plain">{text}</p>;
}

export function Prose({ text, mentions }: { text: string; mentions: string[] }) {
  const blocks = parser.parse(text, {});
  const tokens = blocks.concat(blocks.flatMap((block) => block.children ?? []));
  const isTame = tokens.length <= MOST_TOKENS && tokens.every(({ level }) => level <= DEEPEST);
  return isTame ? elements(blocks, mentions) : <Plain text={text} />;
}
