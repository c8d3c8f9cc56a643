import type { Entry } from "@arbiter/client/api";
import { useCallback } from "preact/hooks";
import { Empty, Panel } from "../parts/panel.tsx";
import { Stack } from "./belongings.tsx";
import { formatDate } from "./dates.ts";
import { Heading } from "./heading.tsx";
import { History } from "./history.tsx";
import { Link } from "./links.tsx";
import { readHolding, readProvenance, type Provenance } from "./queries.ts";
import { useReading } from "./reading.ts";
import { Behind, Readout } from "./readout.tsx";

/** One instance of an item, through its owners. */
export function InstancePage({ id }: { id: string }) {
  const reading = useReading(useCallback((client) => readProvenance(client, id), [id]));
  const { latest, owners } = reading.last?.value ?? {};
  const owner = owners?.at(-1) ?? latest;
  return (
    <>
      <Heading kind="Item" id={latest?.name ?? id}>
        {latest && <code>{id}</code>}
      </Heading>
      <div class="columns">
        <div>
          {owner && <Whereabouts instance={id} owner={owner} />}
          <Panel title="Owners">
            <Readout what="The owners" reading={reading}>
              {(provenance) => <Owners provenance={provenance} />}
            </Readout>
          </Panel>
        </div>
        <div>
          <History subject="instance" id={id} />
        </div>
      </div>
    </>
  );
}

function Whereabouts({ instance, owner }: { instance: string; owner: Entry }) {
  const { entity, world } = owner;
  const reading = useReading(
    useCallback(
      (client) => readHolding(client, { entity, world }, instance),
      [entity, world, instance],
    ),
  );
  return (
    <Panel title="Now">
      <Readout what="Its last owner" reading={reading}>
        {({ found }) => (
          <div class="padded">
            <p>
              <Link to="character" id={entity} />{" "}
              {found
                ? `has it, in ${found.place}.`
                : "is its last recorded owner, and was not found to have it. It may be in the mail, merged into another stack, or destroyed."}
            </p>
            <div class="goods">{found && <Stack stack={found.stack} />}</div>
          </div>
        )}
      </Readout>
    </Panel>
  );
}

function Owners({ provenance }: { provenance: Provenance }) {
  const { owners, latest, behind, isPartial } = provenance;
  return (
    <>
      <Behind reply={provenance} />
      {!latest && !behind && <Empty>The history has no item with this ID.</Empty>}
      {isPartial && <p class="padded dim">Earlier owners are in the history.</p>}
      <ol class="records">
        {owners.map(({ id, atUs, entity, player }) => (
          <li key={id} class="dated">
            <time>{formatDate(atUs)}</time>
            <p>
              <Link to="character" id={entity} />{" "}
              {player && (
                <span class="dim">
                  of player <Link to="player" id={player} />
                </span>
              )}
            </p>
          </li>
        ))}
      </ol>
    </>
  );
}
