import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { commands, hasTag, type Client, type World } from "@arbiter/client";
import { afterStep, RADIUS, SIDES, STARTS, STEP_MS, type Point, type Side } from "../motion.ts";

export const WORLD = "arena";
const SHRINE = { x: 400, y: 110 };
const REPORT_MS = 50;
// Steps can arrive in a bunch. Past this many at once, a page is moving faster than time allows.
const MAX_SAVED_STEPS = 20;

/**
 * The game server's part: it owns positions, and tells Arbiter of them and of overlaps. It emits a side's
 * name after each of its steps, even one that came too soon to count.
 */
export class Match extends EventEmitter<Record<Side, []>> {
  readonly id = randomUUID();
  readonly #world: World;
  readonly #positions: Record<Side, Point> = { ...STARTS };
  // When each side's last step would have been taken, at the fastest that is allowed.
  readonly #paidUntil: Record<Side, number> = { red: 0, blue: 0 };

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
    super();
    // Any number of tabs may listen.
    this.setMaxListeners(0);
    this.#world = world;
    void this.#keepReporting();
  }

  positionOf(side: Side): Point {
    return this.#positions[side];
  }

  /** Takes a step at the speed that the rules give, so a stun or a sprint counts here too. */
  step(side: Side, direction: Point): void {
    const now = performance.now();
    const paidUntil = Math.max(this.#paidUntil[side], now - MAX_SAVED_STEPS * STEP_MS) + STEP_MS;
    if (paidUntil <= now) {
      this.#paidUntil[side] = paidUntil;
      const speed = this.#world.attribute(side, "Speed") ?? 0;
      this.#positions[side] = afterStep(this.#positions[side], direction, speed);
    }
    this.emit(side);
  }

  // One report is out at a time, so a stall leaves no queue of old positions.
  async #keepReporting(): Promise<void> {
    while (!this.#world.closedBy) await Promise.all([this.#report(), setTimeout(REPORT_MS)]);
  }

  // It goes by what Arbiter has, and not by what was sent, so a report that is lost is made again.
  async #report(): Promise<void> {
    const present = SIDES.filter((side) => this.#world.confirmed.has(side));
    const moved = present.filter((side) => this.#distance(side, side) > 0);
    if (moved.length > 0) {
      const positions = Object.fromEntries(moved.map((side) => [side, this.#positions[side]]));
      await this.#world.execute(commands.move(positions));
    }

    const toShrine = (side: Side) => this.#distance(side, "shrine");
    const [nearest] = present.sort((a, b) => toShrine(a) - toShrine(b));
    const isLit = !hasTag(this.#world.confirmed.get("shrine"), "Cooldown.Shrine");
    if (nearest && isLit && toShrine(nearest) < 2 * RADIUS) {
      const value = { event: "Event.Overlap", target: "shrine", source: nearest };
      await this.#world.execute({ kind: { case: "send", value } });
    }
  }

  /** From where a fighter stands to where Arbiter has an entity. */
  #distance(side: Side, entity: string): number {
    const [from, to] = [this.#positions[side], this.#world.confirmed.get(entity)?.position];
    return to ? Math.hypot(to.x - from.x, to.y - from.y) : Infinity;
  }
}
