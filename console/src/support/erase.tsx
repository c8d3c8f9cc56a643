import type { Client } from "@arbiter/client";
import type { EraseSubjectResponse } from "@arbiter/client/api";
import { useState } from "preact/hooks";
import { useGateway } from "../gateway.ts";
import type { Entries } from "../model/entries.ts";
import { counted } from "../model/format.ts";
import { Field, Form } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";
import { useChange } from "./changes.ts";
import { Confirm } from "./confirm.tsx";
import { locate, readAllCharacters } from "./queries.ts";
import { Done } from "./readout.tsx";

// An erasure searches every world.
const TIMEOUT = { timeoutMs: 600_000 };

/** The characters that an erasure would delete. */
interface Scope {
  own: string[];
  others: string[];
}

export function Erase({ player }: { player: string }) {
  const { client } = useGateway();
  const change = useChange("Erase again, which is safe.");
  const [asked, setAsked] = useState<Scope>();
  const [result, setResult] = useState<string>();

  const ask = async (entries: Entries) => {
    setResult(undefined);
    setAsked(await readScope(client, player, entries.list("others")));
  };
  const erase = async ({ own, others }: Scope) => {
    const latest = await readScope(client, player, others);
    if (latest.own.some((character) => !own.includes(character))) {
      setAsked(latest);
      throw new Error(`${player} has a new character. Read the list again.`);
    }
    const request = { subject: player, characters: others };
    setResult(summaryOf(await change((client) => client.call("eraseSubject", request, TIMEOUT))));
  };

  return (
    <Panel title="Erase">
      <Form class="padded" onSubmit={ask}>
        <p>Deletes the player's characters, with their history and saves. Ban the player first.</p>
        <Field
          name="others"
          label="Also erase"
          placeholder="Such as a stash, which has no player"
        />
        <button>Erase…</button>
      </Form>
      <Done text={result} />
      {asked && (
        <Confirm
          title={`Erase the player ${player}?`}
          action="Erase"
          onConfirm={() => erase(asked)}
          onClose={() => setAsked(undefined)}
        >
          <p>This cannot be undone. It deletes the player's history, its other entities and:</p>
          <ul class="consequences">
            {[...asked.own, ...asked.others].map((character) => (
              <li key={character}>the character {character}, with its items and saves</li>
            ))}
            <li>the replay log of each recorded world that names the player</li>
          </ul>
        </Confirm>
      )}
    </Panel>
  );
}

async function readScope(client: Client, player: string, named: string[]): Promise<Scope> {
  const own = await readAllCharacters(client, player);
  const others = [...new Set(named)].filter((character) => !own.includes(character));
  for (const character of others) {
    const owner = (await locate(client, character))?.player;
    if (owner && owner !== player) throw new Error(`${character} belongs to the player ${owner}.`);
  }
  return { own, others };
}

function summaryOf({ characters, entries, replayLogs }: EraseSubjectResponse): string {
  const names = characters.length > 0 ? ` (${characters.join(", ")})` : "";
  const history = counted(Number(entries), "entry", "entries");
  const logs = counted(replayLogs.length, "replay log");
  return `Erased ${counted(characters.length, "character")}${names}, ${history} and ${logs}.`;
}
