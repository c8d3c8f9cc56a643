import { Difference_Kind as Kind, LocateEntityResponse_State as State } from "@arbiter/client/api";
import type { Difference, LocateEntityResponse, Save, Value } from "@arbiter/client/api";
import { useCallback, useState } from "preact/hooks";
import { useGateway } from "../gateway.ts";
import { formatValue, wordsOf } from "../model/format.ts";
import { Empty } from "../parts/panel.tsx";
import { useChange } from "./changes.ts";
import { Confirm } from "./confirm.tsx";
import { formatDate } from "./dates.ts";
import { Link } from "./links.tsx";
import { currentOf, useReading } from "./reading.ts";
import { Readout } from "./readout.tsx";
import { formatAmount } from "./words.ts";

interface ComparisonProps {
  character: string;
  /** Absent while that is not known. */
  place: LocateEntityResponse | undefined;
  save: Save;
  onRestored: (save: Save) => void;
}

/** A character as it was saved, as it is and as a restore would leave it, and the way to restore. */
export function Comparison({ character, place, save, onRestored }: ComparisonProps) {
  const { client } = useGateway();
  const { id } = save;
  const reading = useReading(
    useCallback(
      (client) => client.call("restoreCharacter", { character, save: id, dryRun: true }),
      [character, id],
    ),
  );
  const change = useChange("Its history will say whether it was restored.");
  const [asked, setAsked] = useState<Difference[]>();
  const differences = currentOf(reading)?.differences;

  const restore = async () => {
    // The character can change while the question is open, as when a purchase arrives.
    const request = { character, save: id };
    const latest = await client.call("restoreCharacter", { ...request, dryRun: true });
    if (itemChangesOf(latest.differences).join() !== itemChangesOf(asked ?? []).join()) {
      setAsked(latest.differences);
      throw new Error(`The items of ${character} have changed. Read the list again.`);
    }
    await change((client) => client.call("restoreCharacter", request));
    onRestored(save);
  };

  return (
    <section class="comparison" aria-label="Comparison">
      <Readout what="The comparison" reading={reading}>
        {(reply) => <Differences differences={reply.differences} />}
      </Readout>
      <footer class="padded controls">
        <button
          disabled={!differences || place?.state !== State.PARKED}
          onClick={() => setAsked(differences)}
        >
          Restore save {String(id)}…
        </button>
        {place && place.state !== State.PARKED && (
          <span class="dim">
            It must be logged out first. A ban keeps its player out meanwhile.
          </span>
        )}
      </footer>
      {asked && (
        <Confirm
          title={`Restore ${character} to save ${id}?`}
          action="Restore"
          onConfirm={restore}
          onClose={() => setAsked(undefined)}
        >
          <p>
            This puts {character} back as it was at {formatDate(save.atUs)} UTC. It is saved first,
            so another restore can undo this one.
          </p>
          <ul class="consequences">
            {changesOf(asked).map((text, at) => (
              <li key={at}>{text}</li>
            ))}
          </ul>
        </Confirm>
      )}
    </section>
  );
}

function Differences({ differences }: { differences: Difference[] }) {
  if (differences.length === 0) return <Empty>Nothing differs from this save.</Empty>;
  return (
    <table>
      <thead>
        <tr>
          <th>Differs</th>
          <th>Saved</th>
          <th>Now</th>
          <th>Restored</th>
        </tr>
      </thead>
      <tbody>
        {differences.map((each) => (
          <tr key={`${each.kind}/${each.name}/${each.instance}`}>
            <td>
              <Link to="instance" id={each.instance} text={each.name} />{" "}
              <span class="dim">{wordsOf(Kind, each.kind)}</span>
              {each.changedHands && <GivenAway difference={each} />}
            </td>
            <td>{cellOf(each.saved)}</td>
            <td>{cellOf(each.now)}</td>
            <td>
              {isChanged(each) ? <strong>{cellOf(each.restored)}</strong> : cellOf(each.restored)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function GivenAway({ difference: { kind, givenTo } }: { difference: Difference }) {
  if (kind !== Kind.ITEM) return <p class="warn">More was given away than can be taken back</p>;
  return (
    <p class="warn">
      Given to {givenTo ? <Link to="character" id={givenTo} /> : "another"}, and not taken back
    </p>
  );
}

function cellOf(value: Value | undefined): string {
  if (!value) return "none";
  return value.kind.case === "number" ? formatAmount(value.kind.value) : formatValue(value);
}

function isChanged({ now, restored }: Difference): boolean {
  return cellOf(now) !== cellOf(restored);
}

function changesOf(differences: Difference[]): string[] {
  return differences
    .filter(isChanged)
    .map(({ name, now, restored }) => `${name}: ${cellOf(now)} → ${cellOf(restored)}`);
}

// Attributes are left out, since some change at every tick.
function itemChangesOf(differences: Difference[]): string[] {
  return changesOf(differences.filter(({ kind }) => kind === Kind.ITEM));
}
