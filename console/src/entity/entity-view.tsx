import type { Entity } from "@arbiter/client";
import { useState } from "preact/hooks";
import { formatPoint, formatShape, sortedEntries } from "../model/format.ts";
import { Empty, Panel } from "../parts/panel.tsx";
import { DefinitionLink, EntityLink } from "../world/links.tsx";
import { useScene } from "../world/scene.ts";
import { ValueView } from "../world/value-view.tsx";
import { Abilities } from "./abilities.tsx";
import { Attributes } from "./attributes.tsx";
import { Chart } from "./chart.tsx";
import { CommandPanel } from "./command-panel.tsx";
import { Effects } from "./effects.tsx";
import { Inventory } from "./inventory.tsx";
import { Section } from "./section.tsx";

/** The chosen entity: its state, a chart of one attribute, and commands for it. */
export function EntityView() {
  const { observation, route } = useScene();
  const [wanted, setCharted] = useState("Health");
  const entity = observation.world.entities.get(route.entity ?? "");
  if (!entity) {
    return (
      <Panel title="Entity" class="entity">
        <Empty>
          {route.entity
            ? `“${route.entity}” is not in the world.`
            : "Choose an entity from the list or the map."}
        </Empty>
      </Panel>
    );
  }
  const names = sortedEntries(entity.attributes).map(([name]) => name);
  const charted = names.includes(wanted) ? wanted : names[0];
  return (
    <>
      <Panel title="Entity" class="entity" tools={<Identity entity={entity} />}>
        <div key={entity.id} class="scroll sections">
          <div>
            <Attributes entity={entity} charted={charted} onChoose={setCharted} />
            <Tags entity={entity} />
            <Properties entity={entity} />
          </div>
          <div>
            <Effects entity={entity} />
            <Abilities entity={entity} />
            <Inventory entity={entity} />
          </div>
        </div>
      </Panel>
      {charted && <Chart entity={entity} attribute={charted} />}
      {!observation.world.closedBy && <CommandPanel entity={entity} />}
    </>
  );
}

function Identity({ entity }: { entity: Entity }) {
  const { id, archetype, position, ties } = entity;
  return (
    <div class="identity">
      <h3>{id}</h3>
      {archetype && <DefinitionLink kind="archetype" name={archetype} />}
      {Boolean(ties?.team) && <span>team {ties?.team}</span>}
      {ties?.player && <span>player {ties.player}</span>}
      {(["owner", "avatar"] as const).map(
        (tie) =>
          ties?.[tie] && (
            <span key={tie}>
              {tie} <EntityLink id={ties[tie]} />
            </span>
          ),
      )}
      {ties?.offline && <span class="badge warn">offline</span>}
      {ties?.shape && <span>{formatShape(ties.shape)}</span>}
      {position && <span>at {formatPoint(position)}</span>}
    </div>
  );
}

function Tags({ entity }: { entity: Entity }) {
  return (
    <Section title="Tags" class="tags">
      {sortedEntries(entity.tags).map(([tag, count]) => (
        <li key={tag} class="badge busy">
          {tag}
          {count > 1 && ` ×${count}`}
        </li>
      ))}
    </Section>
  );
}

function Properties({ entity }: { entity: Entity }) {
  const properties = sortedEntries(entity.properties);
  if (properties.length === 0) return null;
  return (
    <Section title="Properties">
      {properties.map(([name, value]) => (
        <li key={name} class="property">
          <span class="dim">
            <DefinitionLink kind="property" name={name} />
          </span>{" "}
          <ValueView value={value} />
        </li>
      ))}
    </Section>
  );
}
