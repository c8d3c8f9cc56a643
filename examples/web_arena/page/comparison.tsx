import type { Entity } from "@arbiter/client";
import type { Point } from "../motion.ts";
import type { Player } from "./player.ts";

function factsOf(entity: Entity | undefined, place: Point | undefined): Record<string, string> {
  const attribute = (name: string) => entity?.attributes[name]?.current.toFixed(0) ?? "";
  const effects = entity?.effects.map(({ effect }) => effect) ?? [];
  const cooldowns = effects.flatMap((name) => /^cooldown\((.*)\)$/.exec(name)?.[1] ?? []);
  const tags = Object.keys(entity?.tags ?? {}).map((tag) => tag.split(".").at(-1));
  return {
    Health: attribute("Health"),
    Energy: attribute("Energy"),
    Speed: attribute("Speed"),
    Position: place ? `${place.x.toFixed(0)}, ${place.y.toFixed(0)}` : "",
    Cooldowns: cooldowns.sort().join(", "),
    Tags: tags.sort().join(", "),
  };
}

/** A fighter as its player is shown it, beside what the server has said of it. */
export function Comparison({ player }: { player: Player }) {
  const { world, side, legs } = player;
  const confirmed = world.confirmed.get(side);
  const predicted = factsOf(world.entities.get(side), legs.position);
  const served = factsOf(confirmed, confirmed?.position);
  return (
    <table>
      <thead>
        <tr>
          <td />
          <th>Predicted</th>
          <th>Server</th>
        </tr>
      </thead>
      <tbody>
        {Object.entries(predicted).map(([name, value]) => (
          <tr key={name} class={value === served[name] ? "" : "differs"}>
            <th scope="row">{name}</th>
            <td>{value}</td>
            <td>{served[name]}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
