import type { PackOutline_Row as Row, PackOutline_Table } from "@arbiter/client/api";
import { useMemo, useState } from "preact/hooks";
import { byName, counted, formatCount } from "../model/format.ts";
import { matcherOf } from "../model/search.ts";
import { Search } from "../parts/form.tsx";
import { ShowMore, SHOWN_AT_FIRST } from "../parts/show-more.tsx";
import { hrefOf, type Route } from "../route.ts";

interface Order {
  column: number;
  isDescending: boolean;
}

/** A table's rows, to filter and sort. Each links to its line, by way of `route`. */
export function TableView({ table, route }: { table: PackOutline_Table; route: Route }) {
  const [query, setQuery] = useState("");
  const [order, setOrder] = useState<Order>();
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const rows = useMemo(() => {
    const matches = matcherOf(query);
    const found = table.rows.filter(({ cells }) => matches(cells.join(" ")));
    return order ? found.sort(comparing(order)) : found;
  }, [order, query, table]);

  const sortBy = (column: number) => {
    setOrder({ column, isDescending: order?.column === column && !order.isDescending });
  };
  const direction = order?.isDescending ? "descending" : "ascending";
  return (
    <div>
      <div class="line padded">
        <span class="grow">
          <Search label="Filter rows" onQuery={setQuery} />
        </span>
        <span class="dim">
          {query && `${formatCount(rows.length)} of `}
          {counted(table.rows.length, "row")}
        </span>
      </div>
      <div class="scroll">
        <table class="sheet" aria-label={table.name}>
          <thead>
            <tr>
              {table.columns.map((name, column) => (
                <th key={column} aria-sort={order?.column === column ? direction : undefined}>
                  <button onClick={() => sortBy(column)}>{name}</button>
                </th>
              ))}
              <th aria-label="Line" />
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map(({ cells, file, line }, at) => (
              <tr key={at}>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
                <td>
                  {file && <a href={hrefOf({ ...route, file, line: String(line) })}>line {line}</a>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        <ShowMore shown={shown} total={rows.length} onShow={setShown} />
      </div>
    </div>
  );
}

function comparing({ column, isDescending }: Order): (a: Row, b: Row) => number {
  return (a, b) => {
    const [first = "", second = ""] = [a.cells[column], b.cells[column]];
    // The order of names would put 0.5 before 0.25, and -1 before -2.
    const difference = Number(first) - Number(second);
    return (
      (Number.isNaN(difference) ? byName(first, second) : difference) * (isDescending ? -1 : 1)
    );
  };
}
