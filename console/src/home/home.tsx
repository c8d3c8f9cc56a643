import type { Publication } from "@arbiter/client/api";
import { useGateway, usePermissions, type Answer } from "../gateway.ts";
import { namesOf, usePublications } from "../packs/publications.ts";
import { Field, Form, Problem } from "../parts/form.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { go, hrefOf } from "../route.ts";
import { BusyWorlds } from "./busy-worlds.tsx";
import { NewWorld } from "./new-world.tsx";
import { WorldList } from "./world-list.tsx";

export function Home() {
  return usePermissions().browse ? <StaffHome /> : <ServerHome />;
}

function StaffHome() {
  const limits = useGateway().client.identity?.worlds;
  const may = usePermissions();
  const packs = usePublications();
  return (
    <main class="home">
      <WorldList />
      <div class="column">
        {may.manage && <NewWorld packs={namesOf(packs.value)} />}
        {may.browseAll && <BusyWorlds />}
        {may.browseAll && <PackList packs={packs} />}
        {limits && <Empty>This token is only for {limits.join(", ")}.</Empty>}
      </div>
    </main>
  );
}

function ServerHome() {
  return (
    <main class="sign-in">
      <p class="dim">A server's token cannot list worlds or read packs.</p>
      <Form onSubmit={(entries) => go({ world: entries.id("world") })}>
        <Field name="world" label="World ID" required />
        <button class="primary">Open</button>
      </Form>
    </main>
  );
}

function PackList({ packs }: { packs: Answer<Publication[]> }) {
  return (
    <Panel title="Packs" class="packs">
      <Problem text={packs.error} />
      {packs.value?.length === 0 && (
        <Empty>
          No pack has been published. Run <code>arbiter pack push FOLDER</code>, and it will appear
          here.
        </Empty>
      )}
      <LongList rows={packs.value ?? []} rowHeight={36}>
        {({ packId, name, current, publishedAtUs }) => (
          <a class="row" href={hrefOf({ pack: packId })}>
            <strong>{name || "No name"}</strong>
            {name && !current && <span class="badge">replaced</span>}
            <code class="dim grow">{packId.slice(0, 12)}</code>
            <span class="dim when">{new Date(Number(publishedAtUs) / 1000).toLocaleString()}</span>
          </a>
        )}
      </LongList>
    </Panel>
  );
}
