import { inventory, type Container, type Entity, type ItemStack } from "@arbiter/client";
import { formatCount, formatNumber, sortedEntries } from "../model/format.ts";
import { DefinitionLink } from "../world/links.tsx";
import { ValueView } from "../world/value-view.tsx";
import { Section } from "./section.tsx";

export function Inventory({ entity }: { entity: Entity }) {
  const containers = sortedEntries(entity.containers);
  if (containers.length === 0) return null;
  return (
    <Section title="Inventory">
      {containers.map(([name, container]) => (
        <li key={name}>
          <div class="line">
            <DefinitionLink kind="container" name={name} />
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
      {Object.entries(container.stacks).map(([slot, stack]) => (
        <div key={slot} title={`Slot ${slot}, ID ${stack.id}`}>
          <Stack stack={stack} />
        </div>
      ))}
    </div>
  );
}

function Stack({ stack }: { stack: ItemStack }) {
  return (
    <>
      <DefinitionLink kind="item" name={stack.item} />
      {stack.count > 1 && <span class="dim"> ×{formatCount(stack.count)}</span>}
      {sortedEntries(stack.variables).map(([name, value]) => (
        <span key={name} class="dim">{` · ${name} ${formatNumber(value)}`}</span>
      ))}
      {sortedEntries(stack.otherVariables).map(([name, value]) => (
        <span key={name} class="dim">
          {` · ${name} `}
          <ValueView value={value} />
        </span>
      ))}
      {Object.entries(stack.contents).map(([slot, inner]) => (
        <span key={slot}>
          {" ["}
          <Stack stack={inner} />]
        </span>
      ))}
    </>
  );
}
