import { readFile } from "node:fs/promises";
import { hasTag, type Client, type World } from "@arbiter/client";
import { afterStep, RADIUS, SIDES, STARTS, STEP_MS, type Point, type Side } from "../motion.ts";

export const WORLD = "arena";
const SHRINE = { x: 400, y: 110 };
const REPORT_MS = 50;
// Steps can arrive in a bunch. Past this many at once, a page is moving faster than time allows.
const MAX_SAVED_STEPS = 20;

/** The game server's part: it owns positions, and tells Arbiter of them and of overlaps. */
export class Match {
  readonly #world: World;
  readonly #positions: Record<Side, Point> = { ...STARTS };
  // When each side's last step would have been taken, at the fastest that is allowed.
  readonly #paidUntil: Record<Side, number> = { red: 0, blue: 0 };
  readonly #moved = new Set<Side>();

  /** Publishes the pack, creates the world and spawns what is in it. */
  static async start(admin: Client): Promise<Match> {
    const text = await readFile(new URL("../pack/pack.yaml", import.meta.url), "utf8");
    await admin.call("publishPack", { name: "web_arena", files: [{ path: "pack.yaml", text }] });
    await admin.call("createWorld", { world: WORLD, pack: "web_arena" });
    const fighters = SIDES.map((side, index) => {
      const team = index + 1;
      return { entity: side, archetype: "Fighter", player: side, team, position: STARTS[side] };
    });
    const world = await admin.join(WORLD);
    for (const value of [
      ...fighters,
      { entity: "shrine", archetype: "Shrine", position: SHRINE },
    ]) {
      const { status } = await world.execute({ kind: { case: "spawn", value } });
      if (status !== "completed") throw new Error(`spawning ${value.entity} ended as ${status}`);
    }
    return new Match(world);
  }

  private constructor(world: World) {
    this.#world = world;
    const reporting = setInterval(() => this.#report(), REPORT_MS);
    world.on("closed", () => clearInterval(reporting));
  }

  positionOf(side: Side): Point {
    return this.#positions[side];
  }

  /** Takes a step at the speed that the rules give, so a stun or a sprint counts here too. */
  step(side: Side, direction: Point): void {
    const now = performance.now();
    const paidUntil = Math.max(this.#paidUntil[side], now - MAX_SAVED_STEPS * STEP_MS) + STEP_MS;
    if (paidUntil > now) return;
    this.#paidUntil[side] = paidUntil;
    const speed = this.#world.attribute(side, "Speed") ?? 0;
    this.#positions[side] = afterStep(this.#positions[side], direction, speed);
    this.#moved.add(side);
  }

  #report(): void {
    const moved = [...this.#moved].filter((side) => this.#world.entities.has(side));
    this.#moved.clear();
    if (moved.length === 0) return;
    const positions = Object.fromEntries(moved.map((side) => [side, this.#positions[side]]));
    this.#world.execute({ kind: { case: "move", value: { positions } } });

    const visitor = moved.find((side) => {
      const { x, y } = this.#positions[side];
      return Math.hypot(x - SHRINE.x, y - SHRINE.y) < 2 * RADIUS;
    });
    if (visitor && !hasTag(this.#world.entities.get("shrine"), "Cooldown.Shrine")) {
      const value = { event: "Event.Overlap", target: "shrine", source: visitor };
      this.#world.execute({ kind: { case: "send", value } });
    }
  }
}
