import type { Client, Entity } from "@arbiter/client";
import { TraceLine_Kind, type TraceLine } from "@arbiter/client/api";
import { useCallback, useMemo } from "preact/hooks";
import type { Answer } from "../gateway.ts";
import { placeOf } from "../model/catalog.ts";
import { formatNumber, sortedEntries } from "../model/format.ts";
import { PlaceLink } from "../world/links.tsx";
import { useScene, useWorldAnswer } from "../world/scene.ts";

/** How an attribute's current value is made, kept up to date. */
export function useExplanation(entity: string, attribute: string): Answer<TraceLine[] | undefined> {
  const { world, header } = useScene().observation;
  const { attributes, effects, tags } = world.entities.get(entity) ?? {};
  const value = attributes?.[attribute];
  const { packId } = header;
  const ask = useCallback(
    async (client: Client) =>
      (await client.call("explainAttribute", { world: world.id, entity, attribute })).trace,
    [attribute, entity, world],
  );
  return useWorldAnswer(
    ask,
    useMemo(() => [value, effects, tags, packId], [value, effects, tags, packId]),
  );
}

interface AttributesProps {
  entity: Entity;
  charted: string | undefined;
  onChoose: (attribute: string) => void;
}

export function Attributes({ entity, charted, onChoose }: AttributesProps) {
  const { explain } = useScene();
  const choose = (attribute: string) => {
    onChoose(attribute);
    explain({ kind: "value", entity: entity.id, attribute });
  };
  return (
    <table aria-label="Attributes" class="attributes">
      <thead>
        <tr>
          <th>Attributes</th>
          <th>Base</th>
          <th>Current</th>
        </tr>
      </thead>
      {sortedEntries(entity.attributes).map(([name, { base, current }]) => (
        <tbody key={name}>
          <tr aria-current={name === charted} onClick={() => choose(name)}>
            <td>
              <button title="Chart and explain it">{name}</button>
            </td>
            <td class="dim">{formatNumber(base)}</td>
            <td class={current > base ? "good" : current < base ? "bad" : ""}>
              {formatNumber(current)}
            </td>
          </tr>
          {entity.effects.length > 0 && <Modifiers entity={entity.id} attribute={name} />}
        </tbody>
      ))}
    </table>
  );
}

function Modifiers({ entity, attribute }: { entity: string; attribute: string }) {
  const { value: lines = [] } = useExplanation(entity, attribute);
  return lines
    .filter(({ kind }) => kind === TraceLine_Kind.MODIFIER)
    .map(({ text, location }, at) => (
      <tr key={at} class="modifier">
        <td colSpan={3}>
          <PlaceLink place={placeOf(location)}>{text}</PlaceLink>
        </td>
      </tr>
    ));
}
