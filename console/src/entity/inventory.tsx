import { inventory, type Container, type Entity } from "@arbiter/client";
import { formatCount, formatNumber, sortedEntries } from "../model/format.ts";
import { DefinitionLink } from "../world/links.tsx";
import { Section } from "./section.tsx";

export function Inventory({ entity }: { entity: Entity }) {
  const containers = sortedEntries(entity.containers);
  if (containers.length === 0) return null;
  return (
    <Section title="Inventory">
      {containers.map(([name, container]) => (
        <li key={name}>
          <div class="line">
            <DefinitionLink kind="containers" name={name} />
            <span class="grow">{!container.open && <span class="badge">closed</span>}</span>
            <span class="dim">{fullness(container)}</span>
          </div>
          <Stacks container={container} />
        </li>
      ))}
    </Section>
  );
}

function fullness(container: Container): string {
  const { slots, maxWeight, stacks } = container;
  const filled = `${Object.keys(stacks).length} of ${slots} slots`;
  if (maxWeight === 0) return filled;
  return `${filled}, weight ${formatNumber(inventory.weightOf(container))} of ${maxWeight}`;
}

function Stacks({ container }: { container: Container }) {
  return (
    <div class="stacks">
      {Object.entries(container.stacks).map(([slot, { item, count, variables }]) => (
        <div key={slot} title={`Slot ${slot}`}>
          <DefinitionLink kind="items" name={item} />
          {count > 1 && <span class="dim"> ×{formatCount(count)}</span>}
          {sortedEntries(variables).map(([name, value]) => (
            <span key={name} class="dim">
              {` · ${name} ${formatNumber(value)}`}
            </span>
          ))}
        </div>
      ))}
    </div>
  );
}
