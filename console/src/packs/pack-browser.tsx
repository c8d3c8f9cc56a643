import type { Client } from "@arbiter/client";
import { useCallback, useMemo, useState } from "preact/hooks";
import { useAnswer } from "../gateway.ts";
import { Catalog, KINDS } from "../model/catalog.ts";
import { matcherOf } from "../model/search.ts";
import { Problem, Search } from "../parts/form.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { hrefOf, type Route } from "../route.ts";
import { Source } from "./source.tsx";

/** A heading, or with a file, a link. */
interface OutlineRow {
  name: string;
  file?: string;
  line?: number;
}

export function PackBrowser({ pack, route }: { pack: string; route: Route }) {
  const ask = useCallback((client: Client) => Catalog.load(client, pack), [pack]);
  const { value: catalog, error } = useAnswer(ask);
  const path = route.file ?? catalog?.files[0]?.path;
  const file = catalog?.files.find((each) => each.path === path);
  const tools = (
    <>
      <strong>{path}</strong>
      <code class="dim grow">{catalog?.packId}</code>
      <a href={hrefOf({ world: route.world, entity: route.entity })}>Close</a>
    </>
  );
  return (
    <Panel title="Pack" class="pack" tools={tools}>
      <Problem text={error} />
      {catalog && (
        <div class="pack-parts">
          <Outline catalog={catalog} route={{ ...route, file: path }} />
          {file ? (
            <Source key={path} text={file.text} line={Number(route.line) || undefined} />
          ) : (
            <Empty>This pack has no such file.</Empty>
          )}
        </div>
      )}
    </Panel>
  );
}

function Outline({ catalog, route }: { catalog: Catalog; route: Route }) {
  const [query, setQuery] = useState("");
  const rows = useMemo(() => outlineOf(catalog, query), [catalog, query]);
  return (
    <nav aria-label="Contents">
      <div class="padded">
        <Search label="Search the pack" onQuery={setQuery} />
      </div>
      {rows.length === 0 && <Empty>No name matches.</Empty>}
      <LongList rows={rows} rowHeight={26}>
        {({ name, file, line }) =>
          file === undefined ? (
            <h4 class="row">{name}</h4>
          ) : (
            <a
              class="row"
              href={hrefOf({ ...route, file, line: line?.toString() })}
              aria-current={file === route.file && line?.toString() === route.line}
            >
              <span class="grow">{name}</span>
            </a>
          )
        }
      </LongList>
    </nav>
  );
}

function outlineOf(catalog: Catalog, query: string): OutlineRow[] {
  const matches = matcherOf(query);
  const group = (heading: string, rows: OutlineRow[]) => {
    const found = rows.filter(({ name }) => matches(name));
    return found.length > 0 ? [{ name: heading.replace("_", " ") }, ...found] : [];
  };
  const files = catalog.files.map(({ path }) => ({ name: path, file: path }));
  return [...group("files", files), ...KINDS.flatMap((kind) => group(kind, catalog.all(kind)))];
}
