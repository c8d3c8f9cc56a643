import type { Client } from "@arbiter/client";
import { PackDifference_Kind as Kind, type PackDifference } from "@arbiter/client/api";
import { useCallback, useState } from "preact/hooks";
import { useAnswer } from "../gateway.ts";
import { counted, shortId } from "../model/format.ts";
import { Problem } from "../parts/form.tsx";
import { ShowMore, SHOWN_AT_FIRST } from "../parts/show-more.tsx";

/** How two packs differ, as `arbiter pack diff` says. Each is an ID or a name. */
export function Differences({ before, after }: { before: string; after: string }) {
  const { value: diff, error } = useAnswer(
    useCallback((client: Client) => client.call("diffPacks", { before, after }), [before, after]),
  );
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  if (!diff) return error ? <Problem text={error} /> : <p class="dim">Comparing…</p>;
  const { beforeId, afterId, differences } = diff;
  return (
    <section aria-label="Differences" class="differences">
      <h4>
        {counted(differences.length, "difference")} from <code>{shortId(beforeId)}</code> to{" "}
        <code>{shortId(afterId)}</code>
      </h4>
      <ul>
        {differences.slice(0, shown).map((each, at) => (
          <Difference key={at} difference={each} />
        ))}
      </ul>
      <ShowMore shown={shown} total={differences.length} onShow={setShown} />
      <Obstacles title="A world refuses this upgrade if it has" lines={diff.blocksUpgrade} />
      <Obstacles title="A world refuses the way back if it has" lines={diff.blocksRollback} />
    </section>
  );
}

function Difference({ difference: { kind, path, before, after } }: { difference: PackDifference }) {
  const [word, tone] =
    kind === Kind.ADDED
      ? ["added", "good"]
      : kind === Kind.REMOVED
        ? ["removed", "bad"]
        : ["changed", "warn"];
  return (
    <li>
      <span class={`badge ${tone}`}>{word}</span>
      <code>
        {path} {before && <del class="bad">{before}</del>}
        {before && after && " → "}
        {after && <ins class="good">{after}</ins>}
      </code>
    </li>
  );
}

function Obstacles({ title, lines }: { title: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <>
      <h4>{title}</h4>
      <ul>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </>
  );
}
