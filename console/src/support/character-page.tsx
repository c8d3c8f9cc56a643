import { LocateEntityResponse_State as State } from "@arbiter/client/api";
import { useCallback } from "preact/hooks";
import { Empty } from "../parts/panel.tsx";
import { BanPanel } from "./bans.tsx";
import { Attributes, Inbox, Items, Receipts } from "./belongings.tsx";
import { Grant } from "./grant.tsx";
import { Heading } from "./heading.tsx";
import { History } from "./history.tsx";
import { Link } from "./links.tsx";
import { Place } from "./place.tsx";
import { readCharacter, type Character } from "./queries.ts";
import { currentOf, useReading } from "./reading.ts";
import { Readout } from "./readout.tsx";
import { useRights } from "./rights.ts";
import { Saves } from "./saves.tsx";

export function CharacterPage({ id }: { id: string }) {
  const rights = useRights();
  const reading = useReading(useCallback((client) => readCharacter(client, id), [id]));
  const { place, state } = reading.last?.value ?? {};
  const placeNow = currentOf(reading)?.place;
  const exists = place !== undefined && place.state !== State.GONE;
  return (
    <>
      <Heading kind="Character" id={id}>
        {placeNow && <Place place={placeNow} />}
        {reading.problem && <span class="badge bad">Not live</span>}
        {state?.entity?.archetype && <span>{state.entity.archetype}</span>}
        {exists && (
          <span>
            {place.player ? "Player " : "No player"}
            <Link to="player" id={place.player} />
          </span>
        )}
      </Heading>
      <div class="columns">
        <div>
          <Readout what="The character" reading={reading}>
            {(character) => <Belongings id={id} character={character} />}
          </Readout>
          {exists && rights.ban && place.player && <BanPanel player={place.player} />}
          {exists && rights.erase && place.player && (
            <p class="dim">
              Erasing takes all of a player's characters, so it is on{" "}
              <Link to="player" id={place.player} text="the player's page" />.
            </p>
          )}
        </div>
        <div>
          {exists && <Grant character={id} world={place.world} />}
          <History subject="character" id={id} />
          {exists && rights.restore && <Saves character={id} place={placeNow} />}
        </div>
      </div>
    </>
  );
}

function Belongings({ id, character: { place, state } }: { id: string; character: Character }) {
  if (!place) {
    return (
      <Empty>
        No character has this ID. <Link to="player" id={id} text="Look for a player with it" />.
      </Empty>
    );
  }
  if (!state?.entity) {
    return (
      <Empty>
        {place.state === State.GONE
          ? "It was despawned, or deleted with its world. Only its history is left."
          : "What it has can be read once it arrives."}
      </Empty>
    );
  }
  return (
    <>
      <Items entity={state.entity} />
      <Inbox letters={state.entity.inbox} />
      <Attributes entity={state.entity} />
      <Receipts receipts={state.receipts} count={state.receiptCount} />
    </>
  );
}
