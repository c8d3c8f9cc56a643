import { Clock, type Client } from "@arbiter/client";
import { useCallback, useState } from "preact/hooks";
import { useAnswer, useGateway } from "../gateway.ts";
import type { Entries } from "../model/entries.ts";
import { byName, formatCount } from "../model/format.ts";
import { matcherOf } from "../model/search.ts";
import { useBeat } from "../parts/beat.ts";
import { Field, Form, Problem, Search } from "../parts/form.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { go, hrefOf } from "../route.ts";

const PAGE_SIZE = 1000;

async function listWorlds(client: Client, prefix: string, pages: number) {
  const ids: string[] = [];
  let pageToken = "";
  do {
    const page = await client.call("listWorlds", { prefix, pageSize: PAGE_SIZE, pageToken });
    ids.push(...page.worlds);
    pageToken = page.nextPageToken;
  } while (pageToken && --pages > 0);
  return { ids: ids.sort(byName), hasMore: pageToken !== "" };
}

export function WorldList() {
  const [query, setQuery] = useState("");
  const [pages, setPages] = useState(1);
  const ask = useCallback((client: Client) => listWorlds(client, "", pages), [pages]);
  const beat = useBeat();
  // A long list is costly to read, so it does not refresh by itself.
  const { value, error } = useAnswer(ask, pages === 1 && beat);
  // A search matches any part of the IDs that have been read, and the start of all others, homes included.
  const search = useCallback(
    async (client: Client) => (query ? (await listWorlds(client, query, 1)).ids : []),
    [query],
  );
  const starting = useAnswer(search).value ?? [];
  const found = [...new Set([...(value?.ids.filter(matcherOf(query)) ?? []), ...starting])];
  return (
    <Panel
      title="Worlds"
      class="worlds"
      tools={<Search label="Search worlds" onQuery={setQuery} />}
    >
      <Problem text={error} />
      {value && found.length === 0 && (
        <Empty>{query ? "No world matches." : "There are no worlds yet. Create the first."}</Empty>
      )}
      <LongList rows={found} rowHeight={36}>
        {(world) => (
          <a class="row" href={hrefOf({ world })}>
            <strong>{world}</strong>
          </a>
        )}
      </LongList>
      {value?.hasMore && (
        <footer class="row">
          <span class="dim grow">These are of the first {formatCount(value.ids.length)}.</span>
          {query && <a href={hrefOf({ world: query })}>Open “{query}”</a>}
          <button onClick={() => setPages(pages * 4)}>Read more</button>
        </footer>
      )}
    </Panel>
  );
}

export function NewWorld({ packs }: { packs: string[] }) {
  const { client } = useGateway();
  const create = async (entries: Entries) => {
    const world = entries.text("world");
    await client.call("createWorld", {
      world,
      pack: entries.text("pack"),
      experience: entries.text("experience"),
      clock: entries.has("manual") ? Clock.MANUAL : Clock.REAL_TIME,
    });
    go({ world });
  };
  return (
    <Panel title="New world">
      <Form class="padded" onSubmit={create}>
        <Field name="world" label="World ID" required />
        <Field name="pack" label="Pack" required suggestions={packs} defaultValue={packs[0]} />
        <Field name="experience" label="Experience" placeholder="None" />
        <label class="switch" title="Time passes only when you step it">
          <input type="checkbox" name="manual" /> Manual clock
        </label>
        <button class="primary">Create</button>
      </Form>
    </Panel>
  );
}
