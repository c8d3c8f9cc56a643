import { useMemo } from "preact/hooks";
import { LongList } from "../parts/long-list.tsx";

// Enough to colour one line of YAML or JSON. What it misreads is only the wrong colour.
const TOKENS = new RegExp(
  [
    /(?<comment>(?<!\S)#.*)/u,
    /(?<key>(?:"[^"]*"|(?<![\p{L}\d_.])[\p{L}\d_.]+)(?=:(?:\s|$)))/u,
    /(?<text>"[^"]*"|'[^']*')/u,
    /(?<number>(?<![\p{L}\d_.])(?:\d[\d.]*(?:ms|[smhd])?|true|false)\b)/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
// A file that a program wrote can be all on one line.
const MAX_COLOURED_LENGTH = 2000;

/** A file with numbered lines, of which one can be marked. */
export function Source({ text, line }: { text: string; line: number | undefined }) {
  const lines = useMemo(() => text.replace(/\r?\n$/, "").split(/\r?\n/), [text]);
  return (
    <div class="source">
      <LongList rows={lines} rowHeight={20} reveal={line && line - 1}>
        {(content, index) => (
          <div aria-current={index + 1 === line} data-line={index + 1}>
            {content.length > MAX_COLOURED_LENGTH ? content : coloured(content)}
          </div>
        )}
      </LongList>
    </div>
  );
}

function coloured(line: string) {
  let end = 0;
  const parts = [...line.matchAll(TOKENS)].flatMap(({ 0: token, index, groups = {} }) => {
    const before = line.slice(end, index);
    end = index + token.length;
    return [before, <span class={Object.keys(groups).find((name) => groups[name])}>{token}</span>];
  });
  return [...parts, line.slice(end)];
}
