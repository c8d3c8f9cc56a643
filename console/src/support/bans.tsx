import type { Client } from "@arbiter/client";
import type { Ban } from "@arbiter/client/api";
import { useCallback, useState } from "preact/hooks";
import type { Entries } from "../model/entries.ts";
import { Field, Form } from "../parts/form.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { useChange } from "./changes.ts";
import { Confirm } from "./confirm.tsx";
import { formatDate } from "./dates.ts";
import { Link } from "./links.tsx";
import { Pager, usePages } from "./pages.tsx";
import { readBan } from "./queries.ts";
import { useReading } from "./reading.ts";
import { Readout } from "./readout.tsx";

const PAGE_SIZE = 20;
const ADVICE = "The page will show whether there is a ban.";

const HOUR = 3600n;
const TERMS: Record<string, { seconds: bigint } | undefined> = {
  "1 hour": { seconds: HOUR },
  "1 day": { seconds: 24n * HOUR },
  "3 days": { seconds: 3n * 24n * HOUR },
  "7 days": { seconds: 7n * 24n * HOUR },
  "30 days": { seconds: 30n * 24n * HOUR },
  good: undefined,
};

const listBans = (client: Client, pageToken: string) =>
  client.call("listBans", { pageToken, pageSize: PAGE_SIZE });

export function BanList() {
  const pages = usePages(listBans);
  return (
    <Panel title="Bans">
      <Readout what="The bans" reading={pages.reading}>
        {({ bans }) => (
          <>
            {bans.length === 0 && <Empty>Nobody is banned.</Empty>}
            <ul class="records">
              {bans.map((ban) => (
                <li key={`${ban.server}/${ban.subject}`}>
                  {ban.server ? `The server ${ban.subject}` : <Link to="player" id={ban.subject} />}{" "}
                  <Terms ban={ban} />
                </li>
              ))}
            </ul>
          </>
        )}
      </Readout>
      <Pager pages={pages} />
    </Panel>
  );
}

function Terms({ ban: { untilUs, by, reason } }: { ban: Ban }) {
  return (
    <>
      is <strong class="bad">banned</strong>{" "}
      {untilUs === 0n ? "for good" : `until ${formatDate(untilUs)}`}, by {by}
      {reason && ": "}
      {reason && <q>{reason}</q>}
    </>
  );
}

export function BanPanel({ player }: { player: string }) {
  const reading = useReading(useCallback((client) => readBan(client, player), [player]));
  return (
    <Panel title="Ban">
      <Readout what="The ban" reading={reading}>
        {({ ban }) => (ban ? <Banned ban={ban} /> : <NotBanned player={player} />)}
      </Readout>
    </Panel>
  );
}

function Banned({ ban }: { ban: Ban }) {
  const change = useChange(ADVICE);
  const { subject } = ban;
  return (
    <Form
      class="padded controls"
      onSubmit={() => change((client) => client.call("unbanSubject", { subject }))}
    >
      <p>
        Player {subject} <Terms ban={ban} />
      </p>
      <button>Unban</button>
    </Form>
  );
}

function NotBanned({ player }: { player: string }) {
  const change = useChange(ADVICE);
  const [asked, setAsked] = useState<{ term: string; reason: string }>();
  const ask = (entries: Entries) =>
    setAsked({ term: entries.text("term"), reason: entries.text("reason").trim() });
  const ban = ({ term, reason }: NonNullable<typeof asked>) =>
    change((client) =>
      client.call("banSubject", { subject: player, duration: TERMS[term], reason }),
    );
  return (
    <>
      <Form class="padded" onSubmit={ask}>
        <p>Player {player} is not banned.</p>
        <Field name="reason" label="Reason" placeholder="The player is not told" required />
        <select name="term" aria-label="Length of the ban">
          {Object.keys(TERMS).map((term) => (
            <option key={term} value={term}>
              For {term}
            </option>
          ))}
        </select>
        <button>Ban…</button>
      </Form>
      {asked && (
        <Confirm
          title={`Ban ${player} for ${asked.term}?`}
          action="Ban"
          onConfirm={() => ban(asked)}
          onClose={() => setAsked(undefined)}
        >
          <p>The player's sessions end at once. Its characters stay where they are.</p>
        </Confirm>
      )}
    </>
  );
}
