import { useMemo, useState } from "preact/hooks";
import type { Entries } from "../model/entries.ts";
import { formatCount } from "../model/format.ts";
import { Field, Form, Search } from "../parts/form.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { go, hrefOf } from "../route.ts";
import { colorOfTeam } from "./map-drawing.ts";
import { useMayCommand, useScene } from "./scene.ts";

export function EntityList() {
  const { observation, route } = useScene();
  const { world, roster } = observation;
  const [query, setQuery] = useState("");
  const [isSpawning, setSpawning] = useState(world.entities.size === 0);
  const mayCommand = useMayCommand();
  const ids = roster.search(query);
  const tools = (
    <>
      <span class="dim grow">
        {query && `${formatCount(ids.length)} of `}
        {formatCount(world.entities.size)}
      </span>
      {mayCommand && (
        <button aria-expanded={isSpawning} onClick={() => setSpawning(!isSpawning)}>
          New entity
        </button>
      )}
    </>
  );
  return (
    <Panel title="Entities" class="entities" tools={tools}>
      {mayCommand && isSpawning && <SpawnForm onDone={() => setSpawning(false)} />}
      <div class="padded">
        <Search label="Search IDs, archetypes, tags" onQuery={setQuery} />
      </div>
      {ids.length === 0 && <Empty>{query ? "No entity matches." : "The world is empty."}</Empty>}
      <LongList rows={ids} rowHeight={28} keyOf={String}>
        {(id) => {
          const { archetype, ties } = world.entities.get(id) ?? {};
          return (
            <a
              class="row"
              href={hrefOf({ world: world.id, entity: id })}
              aria-current={id === route.entity}
            >
              <i class="dot" style={{ background: colorOfTeam(ties?.team) }} />
              <span class="grow">{id}</span>
              <span class="dim">{archetype}</span>
            </a>
          );
        }}
      </LongList>
    </Panel>
  );
}

function SpawnForm({ onDone }: { onDone: () => void }) {
  const { observation, catalog } = useScene();
  const archetypes = useMemo(() => catalog?.names("archetype"), [catalog]);
  const spawn = async (entries: Entries) => {
    const value = {
      entity: entries.id("entity"),
      archetype: entries.id("archetype"),
      position: entries.point("position"),
      team: entries.count("team"),
      owner: entries.id("owner"),
      player: entries.id("player"),
    };
    await observation.run({ kind: { case: "spawn", value } });
    go({ world: observation.world.id, entity: value.entity });
    onDone();
  };
  return (
    <Form class="padded spawn" onSubmit={spawn}>
      <Field name="entity" label="Entity ID" required />
      <Field name="archetype" label="Archetype" suggestions={archetypes} />
      <Field name="position" label="Position" placeholder="x, y" />
      <Field name="team" label="Team" placeholder="None" />
      <Field name="owner" label="Owner" placeholder="None" />
      <Field name="player" label="Player" placeholder="None" />
      <button class="primary">Spawn</button>
    </Form>
  );
}
