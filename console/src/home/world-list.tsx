import type { Client } from "@arbiter/client";
import type { World } from "@arbiter/client/api";
import { useCallback, useMemo, useState } from "preact/hooks";
import { useAnswer, useGateway, usePermissions } from "../gateway.ts";
import { BulkUpgradeDialog } from "../manage/bulk-upgrade-dialog.tsx";
import { DeleteDialog } from "../manage/delete-dialog.tsx";
import { byName, counted, formatCount } from "../model/format.ts";
import { matcherOf } from "../model/search.ts";
import { listWorlds, readWorld } from "../model/worlds.ts";
import { useBeat } from "../parts/beat.ts";
import { Form, Problem, Search, Switch } from "../parts/form.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { hrefOf } from "../route.ts";

// A longer list is read that much less often.
const PAGES_PER_BEAT = 4;

export function WorldList() {
  const { client } = useGateway();
  const { manage } = usePermissions();
  const [query, setQuery] = useState("");
  const [withHomes, setWithHomes] = useState(false);
  const [doomed, setDoomed] = useState<World>();
  const [isUpgrading, setUpgrading] = useState(false);
  const { ids, caveat, error, readMore, refresh } = useWorldSearch(query, withHomes);

  const tools = (
    <>
      <Search label="Search worlds" onQuery={(text) => setQuery(text.trim())} />
      <Switch
        label="Homes"
        hint="List the homes of characters too"
        isOn={withHomes}
        onChange={setWithHomes}
      />
      {manage && <button onClick={() => setUpgrading(true)}>Upgrade many…</button>}
    </>
  );
  const onDeleted = () => {
    setDoomed(undefined);
    refresh();
  };
  return (
    <Panel title="Worlds" class="worlds" tools={tools}>
      <Problem text={error} />
      {ids?.length === 0 && !caveat && (
        <Empty>{query ? "No world matches." : "There are no worlds yet."}</Empty>
      )}
      <Form
        class="rows"
        onSubmit={async (entries) => setDoomed(await readWorld(client, entries.text("world")))}
      >
        <LongList rows={ids ?? []} rowHeight={36} keyOf={String}>
          {(world) => (
            <div class="with-action">
              <a class="row" href={hrefOf({ world })}>
                <strong>{world}</strong>
              </a>
              {manage && (
                <button name="world" value={world} aria-label={`Delete ${world}…`}>
                  Delete…
                </button>
              )}
            </div>
          )}
        </LongList>
      </Form>
      {ids && (
        <footer class="row">
          <span class="dim grow">{caveat ?? counted(ids.length, "world")}</span>
          {caveat && <button onClick={readMore}>Read more</button>}
        </footer>
      )}
      {doomed && (
        <DeleteDialog world={doomed} onClose={() => setDoomed(undefined)} onDeleted={onDeleted} />
      )}
      {isUpgrading && <BulkUpgradeDialog prefix={query} onClose={() => setUpgrading(false)} />}
    </Panel>
  );
}

/** The gateway finds IDs by their start. Any other part is looked for among those that have been read. */
function useWorldSearch(query: string, withHomes: boolean) {
  const [pages, setPages] = useState(1);
  const [changes, setChanges] = useState(0);
  const revision = `${Math.floor(useBeat() / Math.ceil(pages / PAGES_PER_BEAT))} ${changes}`;
  const listAll = useCallback(
    (client: Client) => listWorlds(client, { prefix: "", withHomes, pages }),
    [pages, withHomes],
  );
  const listStarting = useCallback(
    async (client: Client) =>
      query ? listWorlds(client, { prefix: query, withHomes, pages }) : { ids: [], hasMore: false },
    [pages, query, withHomes],
  );
  const { value: all, error: allError } = useAnswer(listAll, revision);
  const { value: starting, error: startingError } = useAnswer(listStarting, revision);

  const ids = useMemo(() => {
    if (!all || !starting) return undefined;
    return [...new Set([...all.ids.filter(matcherOf(query)), ...starting.ids])].sort(byName);
  }, [all, query, starting]);

  let caveat: string | undefined;
  if (starting?.hasMore) caveat = "More IDs start with this.";
  else if (all?.hasMore) {
    const first = `the first ${formatCount(all.ids.length)}`;
    caveat = query ? `Past ${first}, only the start of an ID is searched.` : `These are ${first}.`;
  }
  return {
    ids,
    caveat,
    error: allError ?? startingError,
    readMore: () => setPages(pages * 4),
    refresh: () => setChanges(changes + 1),
  };
}
