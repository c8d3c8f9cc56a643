import type { Publication } from "@arbiter/client/api";
import { useGateway, type Answer } from "../gateway.ts";
import { usePublications } from "../packs/publications.ts";
import { Field, Form, Problem } from "../parts/form.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { go, hrefOf } from "../route.ts";
import { NewWorld, WorldList } from "./worlds.tsx";

export function Home() {
  const { client } = useGateway();
  return client.identity?.role === "admin" ? <AdminHome /> : <ServerHome />;
}

function AdminHome() {
  const packs = usePublications();
  const names = packs.value?.flatMap(({ name, current }) => (name && current ? name : []));
  return (
    <main class="home">
      <WorldList />
      <NewWorld packs={names ?? []} />
      <PackList packs={packs} />
    </main>
  );
}

function ServerHome() {
  return (
    <main class="sign-in">
      <p class="dim">Only an admin can list worlds and read packs.</p>
      <Form onSubmit={(entries) => go({ world: entries.text("world") })}>
        <Field name="world" label="World ID" required />
        <button class="primary">Open</button>
      </Form>
    </main>
  );
}

function PackList({ packs }: { packs: Answer<Publication[]> }) {
  return (
    <Panel title="Packs">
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
            <span class="dim">{new Date(Number(publishedAtUs) / 1000).toLocaleString()}</span>
          </a>
        )}
      </LongList>
    </Panel>
  );
}
