import type { Client } from "@arbiter/client";
import { Entry_Kind as Kind } from "@arbiter/client/api";
import { useCallback, useState } from "preact/hooks";
import type { Entries } from "../model/entries.ts";
import { Field, Form } from "../parts/form.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { endOfDay } from "./dates.ts";
import { EntryRow } from "./entry.tsx";
import type { Subject } from "./links.tsx";
import { Pager, usePages } from "./pages.tsx";
import { Behind, Readout } from "./readout.tsx";

const PAGE_SIZE = 10;

const FILTER_FIELDS = { character: "entity", player: "player", instance: "instance" };

const TOPICS: Record<string, Kind[]> = {
  Everything: [],
  Items: [Kind.ITEM_CREATED, Kind.ITEM_DESTROYED, Kind.ITEM_GIVEN, Kind.ITEM_RECEIVED],
  Attributes: [Kind.AMOUNT_GIVEN, Kind.AMOUNT_RECEIVED, Kind.ATTRIBUTE_CHANGED],
  Events: [Kind.EVENT],
  "Logins and moves": [Kind.CHARACTER_LEFT, Kind.CHARACTER_ARRIVED],
  "Staff actions": [Kind.ADMIN_ACTION, Kind.CHARACTER_RESTORED],
};

interface Filter {
  kinds?: Kind[];
  name?: string;
  untilUs?: bigint;
}

/** Newest first. */
export function History({ subject, id }: { subject: Subject; id: string }) {
  const [filter, setFilter] = useState<Filter>({});
  const pages = usePages(
    useCallback(
      (client: Client, pageToken: string) =>
        client.call("listEntries", {
          filter: { ...filter, [FILTER_FIELDS[subject]]: id },
          pageToken,
          pageSize: PAGE_SIZE,
          newestFirst: true,
          fresh: true,
        }),
      [filter, subject, id],
    ),
  );
  return (
    <Panel title="History">
      {subject !== "instance" && <FilterForm onFilter={setFilter} />}
      <Readout what="The history" reading={pages.reading}>
        {(page) => (
          <>
            <Behind reply={page} />
            {page.entries.length === 0 && !page.behind && <Empty>No entries match.</Empty>}
            <ul class="records">
              {page.entries.map((entry) => (
                <EntryRow key={entry.id} entry={entry} namesEntity={subject !== "character"} />
              ))}
            </ul>
          </>
        )}
      </Readout>
      <Pager pages={pages} />
    </Panel>
  );
}

function FilterForm({ onFilter }: { onFilter: (filter: Filter) => void }) {
  const submit = (entries: Entries) =>
    onFilter({
      kinds: TOPICS[entries.text("topic")],
      name: entries.text("name").trim(),
      untilUs: endOfDay(entries.text("day")),
    });
  return (
    <Form class="padded filter" onSubmit={submit}>
      <div class="field">
        <label for="history-topic">Show</label>
        <select id="history-topic" name="topic">
          {Object.keys(TOPICS).map((topic) => (
            <option key={topic}>{topic}</option>
          ))}
        </select>
      </div>
      <Field name="name" label="Exact name" placeholder="Any" />
      <div class="field">
        <label for="history-day">Up to</label>
        <input id="history-day" name="day" type="date" min="1970-01-01" max="9999-12-31" />
      </div>
      <button>Filter</button>
    </Form>
  );
}
