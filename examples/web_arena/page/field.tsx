import { hasTag, type CueNotice, type Entity } from "@arbiter/client";
import { FIELD, RADIUS, type Point } from "../motion.ts";
import type { Player } from "./player.ts";

// Room beyond the walls for a fighter's bars and label.
const MARGIN = 30;
const VIEW = [-MARGIN, -MARGIN, FIELD.width + 2 * MARGIN, FIELD.height + 2 * MARGIN].join(" ");
// Half of the longest label, and how far a number for damage rises.
const LABEL_REACH = 160;
const DAMAGE_REACH = 90;
const STATES = {
  stunned: "State.Helpless.Stunned",
  down: "State.Helpless.Down",
  burning: "Debuff.Burning",
  sprinting: "State.Sprinting",
};

const at = ({ x, y }: Point) => ({ translate: `${x}px ${y}px` });

/** The arena as one player sees it. */
export function Field({ player, boltRange }: { player: Player; boltRange: number }) {
  const { world, side, rival, legs } = player;
  const [own, other, shrine] = [side, rival, "shrine"].map((id) => world.entities.get(id));
  const placeOf = (id: string) =>
    (id === side ? legs.position : undefined) ?? world.entities.get(id)?.position ?? { x: 0, y: 0 };
  return (
    <svg viewBox={VIEW} role="img" aria-label="The arena">
      <svg {...FIELD}>
        <rect class="floor" {...FIELD} />
        <circle class={`range ${side}`} style={at(placeOf(side))} r={boltRange} />
      </svg>
      {shrine && (
        <g
          class={hasTag(shrine, "Cooldown") ? "shrine spent" : "shrine"}
          style={at(placeOf("shrine"))}
        >
          <circle r={RADIUS} />
          <path d="M-9 0H9M0-9V9" />
          <text y={-RADIUS - 28}>Shrine</text>
        </g>
      )}
      {own?.position && <circle class={`ghost ${side}`} style={at(own.position)} r={RADIUS - 2} />}
      {other && <Fighter entity={other} place={placeOf(rival)} isOwn={false} />}
      {own && <Fighter entity={own} place={placeOf(side)} isOwn />}
      {[...player.cues].map((cue) => (
        <Cue
          key={cue}
          cue={cue}
          from={placeOf(cue.entity)}
          to={placeOf(cue.entity === side ? rival : side)}
        />
      ))}
    </svg>
  );
}

function Fighter({ entity, place, isOwn }: { entity: Entity; place: Point; isOwn: boolean }) {
  const states = Object.entries(STATES).flatMap(([name, tag]) => (hasTag(entity, tag) ? name : []));
  const width = (attribute: string) => (entity.attributes[attribute]?.current ?? 0) * 0.56;
  return (
    <g
      class={["fighter", entity.id, isOwn ? "own" : "rival", ...states].join(" ")}
      style={at(place)}
    >
      <circle r={RADIUS} />
      <rect class="track" x={-28} y={-42} width={56} height={11} />
      <rect class="health" x={-28} y={-42} width={width("Health")} height={6} />
      <rect class="energy" x={-28} y={-35} width={width("Energy")} height={4} />
      <text y={RADIUS + 22} {...awayFromWalls(place)}>
        {states.join(", ")}
      </text>
    </g>
  );
}

function awayFromWalls({ x }: Point) {
  if (x < LABEL_REACH) return { x: -28, "text-anchor": "start" };
  if (x > FIELD.width - LABEL_REACH) return { x: 28, "text-anchor": "end" };
  return { "text-anchor": "middle" };
}

function Cue({ cue, from, to }: { cue: CueNotice; from: Point; to: Point }) {
  const aim = { "--x": `${to.x - from.x}px`, "--y": `${to.y - from.y}px` };
  return (
    <g style={at(from)}>
      {cue.tag === "GameplayCue.Bolt" && <circle class="bolt" r={8} style={aim} />}
      {cue.tag === "GameplayCue.Bash" && <circle class="bash" r={200} />}
      {cue.tag === "GameplayCue.Damage" && (
        <text class="damage" y={Math.max(DAMAGE_REACH - from.y, 0)}>
          −{Math.round(cue.cue.magnitude)}
        </text>
      )}
    </g>
  );
}
