import { useMemo, useState } from "preact/hooks";
import type { Catalog } from "../model/catalog.ts";
import { matcherOf } from "../model/search.ts";
import { Search } from "../parts/form.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Empty } from "../parts/panel.tsx";
import { hrefOf, type Route } from "../route.ts";

/** A heading, or with a destination, a link. */
interface Row {
  name: string;
  to?: Route;
}

/** A pack's files, tables and names. `base` is the route of the pack, and `shown` that of a part of it. */
export function Outline({ catalog, base, shown }: { catalog: Catalog; base: Route; shown: Route }) {
  const [query, setQuery] = useState("");
  const rows = useMemo(() => rowsOf(catalog, query), [catalog, query]);
  return (
    <nav aria-label="Contents">
      <div class="padded">
        <Search label="Search the pack" onQuery={setQuery} />
      </div>
      {rows.length === 0 && <Empty>No name matches.</Empty>}
      <LongList rows={rows} rowHeight={26}>
        {({ name, to }) => {
          if (!to) return <h4 class="row">{name}</h4>;
          const href = hrefOf({ ...base, ...to });
          return (
            <a class="row" href={href} aria-current={href === hrefOf(shown)}>
              <span class="grow">{name}</span>
            </a>
          );
        }}
      </LongList>
    </nav>
  );
}

function rowsOf(catalog: Catalog, query: string): Row[] {
  const matches = matcherOf(query);
  const group = (heading: string, rows: Row[]) => {
    const found = rows.filter(({ name }) => matches(name));
    return found.length > 0 ? [{ name: heading }, ...found] : [];
  };
  const tables = catalog.tables.map(({ name }) => ({ name, to: { table: name } }));
  const files = catalog.files.map(({ path }) => ({ name: path, to: { file: path } }));
  const definitionsOf = (kind: string) =>
    catalog.all(kind).map(({ name, file, line }) => ({ name, to: { file, line: String(line) } }));
  const kinds = catalog.kinds.filter((kind) => kind !== "table");
  return [
    ...group("tables", tables),
    ...group("files", files),
    ...kinds.flatMap((kind) => group(`${kind.replace(/y$/, "ie")}s`, definitionsOf(kind))),
  ];
}
