import { useEffect, useRef } from "preact/hooks";
import type { Catalog } from "../model/catalog.ts";
import { Field, Form, Problem } from "../parts/form.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { go, hrefOf, type Route } from "../route.ts";
import { useCatalog } from "./catalogs.ts";
import { Differences } from "./differences.tsx";
import { Outline } from "./outline.tsx";
import { namesOf, usePublications } from "./publications.ts";
import { Source } from "./source.tsx";
import { TableView } from "./table-view.tsx";

/** One version of a pack: a file, a table, or how another version differs from it. */
export function PackBrowser({ pack, route }: { pack: string; route: Route }) {
  const { value: catalog, error } = useCatalog(pack);
  const { world, entity, table, compare } = route;
  const file = table || compare ? undefined : (route.file ?? catalog?.files[0]?.path);
  const base = { world, entity, pack };
  const shown = { ...route, file };

  // Over a world, it covers the link that had the focus.
  const close = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (world) close.current?.focus();
  }, [world]);

  const tools = (
    <>
      <strong>{table ?? file}</strong>
      <code class="dim grow">{catalog?.packId}</code>
      {!compare && <a href={hrefOf({ ...base, compare: pack })}>Compare</a>}
      <a ref={close} href={hrefOf({ world, entity })}>
        Close
      </a>
    </>
  );
  return (
    <Panel title="Pack" class="pack" tools={tools}>
      <Problem text={error} />
      {catalog && (
        <div class="pack-parts">
          <Outline catalog={catalog} base={base} shown={shown} />
          <Part catalog={catalog} base={base} shown={shown} />
        </div>
      )}
    </Panel>
  );
}

function Part({ catalog, base, shown }: { catalog: Catalog; base: Route; shown: Route }) {
  if (shown.compare)
    return <Comparison base={base} before={catalog.packId} after={shown.compare} />;
  if (shown.table) {
    const table = catalog.tables.find(({ name }) => name === shown.table);
    if (!table) return <Empty>This pack has no such table.</Empty>;
    return <TableView key={table} table={table} route={base} />;
  }
  const file = catalog.files.find(({ path }) => path === shown.file);
  if (!file) return <Empty>This pack has no such file.</Empty>;
  return <Source key={file} text={file.text} line={Number(shown.line) || undefined} />;
}

function Comparison({ base, before, after }: { base: Route; before: string; after: string }) {
  const names = namesOf(usePublications().value);
  return (
    <div>
      <Form class="padded" onSubmit={(entries) => go({ ...base, compare: entries.id("pack") })}>
        <Field
          name="pack"
          label="Other pack"
          placeholder="A name or an ID"
          required
          suggestions={names}
        />
        <button>Compare</button>
      </Form>
      <div class="scroll padded">
        {after !== base.pack && <Differences before={before} after={after} />}
      </div>
    </div>
  );
}
