import { TraceLine_Kind, type TraceLine } from "@arbiter/client/api";
import { useMemo } from "preact/hooks";
import { placeOf } from "../model/catalog.ts";
import { wordsOf } from "../model/format.ts";
import { useCatalog } from "../packs/catalogs.ts";
import { PlaceLink } from "./links.tsx";

// A longer trace starts with only its top levels open.
const MAX_OPEN_LINES = 300;
// How a trace writes content that is a value.
const CONTENT = /\b((?:ability|effect|item|archetype|tag)\([^()]+\))/;

interface Branch {
  line: TraceLine;
  branches: Branch[];
}

function branchesOf(lines: readonly TraceLine[]): Branch[] {
  const roots: Branch[] = [];
  const path: Branch[] = [];
  for (const line of lines) {
    const branch = { line, branches: [] };
    path.splice(line.depth);
    (path.at(-1)?.branches ?? roots).push(branch);
    path.push(branch);
  }
  return roots;
}

/** Its links go to the version of the pack that ran, which is `packId`. */
export function TraceTree({ lines, packId }: { lines: readonly TraceLine[]; packId: string }) {
  return useMemo(() => {
    const openDepth = lines.length > MAX_OPEN_LINES ? 2 : Infinity;
    return <div class="trace">{draw(branchesOf(lines), openDepth, packId)}</div>;
  }, [lines, packId]);
}

function draw(branches: Branch[], openDepth: number, packId: string) {
  return branches.map(({ line, branches: below }, at) => {
    const place = placeOf(line.location);
    const content = (
      <>
        <span class={`grow ${wordsOf(TraceLine_Kind, line.kind)}`}>
          {line.text
            .split(CONTENT)
            .map((part, index) =>
              index % 2 ? <ContentLink key={index} text={part} packId={packId} /> : part,
            )}
        </span>
        {place && (
          <PlaceLink place={place} packId={packId}>
            {place.file}:{place.line}
          </PlaceLink>
        )}
      </>
    );
    return below.length === 0 ? (
      <p key={at}>{content}</p>
    ) : (
      <details key={at} open={line.depth < openDepth}>
        <summary>{content}</summary>
        {draw(below, openDepth, packId)}
      </details>
    );
  });
}

function ContentLink({ text, packId }: { text: string; packId: string }) {
  const { value: catalog } = useCatalog(packId);
  const [kind = "", name = ""] = text.split(/[()]/);
  return (
    <PlaceLink place={catalog?.find(kind, name)} packId={packId}>
      {text}
    </PlaceLink>
  );
}
