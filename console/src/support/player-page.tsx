import type { Client } from "@arbiter/client";
import { useCallback } from "preact/hooks";
import { Empty, Panel } from "../parts/panel.tsx";
import { BanPanel } from "./bans.tsx";
import { Erase } from "./erase.tsx";
import { Heading } from "./heading.tsx";
import { History } from "./history.tsx";
import { Link } from "./links.tsx";
import { Pager, usePages } from "./pages.tsx";
import { Place } from "./place.tsx";
import { locate } from "./queries.ts";
import { currentOf, useReading } from "./reading.ts";
import { Behind, Readout } from "./readout.tsx";
import { useRights } from "./rights.ts";

const PAGE_SIZE = 10;

export function PlayerPage({ id }: { id: string }) {
  const rights = useRights();
  return (
    <>
      <Heading kind="Player" id={id} />
      <div class="columns">
        <div>
          <Characters player={id} />
          {rights.ban && <BanPanel player={id} />}
          {rights.erase && <Erase player={id} />}
        </div>
        <div>
          <History subject="player" id={id} />
        </div>
      </div>
    </>
  );
}

function Characters({ player }: { player: string }) {
  const pages = usePages(
    useCallback(
      (client: Client, pageToken: string) =>
        client.call("listCharacters", { player, pageToken, pageSize: PAGE_SIZE, fresh: true }),
      [player],
    ),
  );
  return (
    <Panel title="Characters">
      <Readout what="The characters" reading={pages.reading}>
        {(page) => (
          <>
            <Behind reply={page} />
            {page.characters.length === 0 && !page.behind && (
              <Empty>No character belongs to a player with this ID.</Empty>
            )}
            <ul class="records">
              {page.characters.map((id) => (
                <CharacterRow key={id} id={id} />
              ))}
            </ul>
          </>
        )}
      </Readout>
      <Pager pages={pages} />
    </Panel>
  );
}

function CharacterRow({ id }: { id: string }) {
  const reading = useReading(useCallback((client) => locate(client, id), [id]));
  const place = currentOf(reading);
  return (
    <li>
      <Link to="character" id={id} /> {place && <Place place={place} />}
      {reading.problem && <span class="bad">cannot be located: {reading.problem}</span>}
    </li>
  );
}
