import { TraceLine_Kind, type TraceLine } from "@arbiter/client/api";
import { useMemo } from "preact/hooks";
import { placeOf } from "../model/catalog.ts";
import { wordsOf } from "../model/format.ts";
import { PlaceLink } from "./links.tsx";

// A longer trace starts with only its top levels open.
const MAX_OPEN_LINES = 300;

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

export function TraceTree({ lines }: { lines: readonly TraceLine[] }) {
  return useMemo(() => {
    const openDepth = lines.length > MAX_OPEN_LINES ? 2 : Infinity;
    return <div class="trace">{draw(branchesOf(lines), openDepth)}</div>;
  }, [lines]);
}

function draw(branches: Branch[], openDepth: number) {
  return branches.map(({ line, branches: below }, at) => {
    const place = placeOf(line.location);
    const content = (
      <>
        <span class={`grow ${wordsOf(TraceLine_Kind, line.kind)}`}>{line.text}</span>
        {place && (
          <PlaceLink place={place}>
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
        {draw(below, openDepth)}
      </details>
    );
  });
}
