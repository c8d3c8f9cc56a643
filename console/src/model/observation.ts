import type { Client, World } from "@arbiter/client";
import type * as api from "@arbiter/client/api";
import { Countdowns } from "./countdowns.ts";
import { History } from "./history.ts";
import { Roster } from "./roster.ts";
import { Timeline } from "./timeline.ts";
import { Tracer } from "./tracer.ts";

// A snapshot of the largest world is tens of megabytes of JSON.
const JOIN_TIMEOUT_MS = 120_000;
// No event tells of another console that has switched tracing off.
const REREAD_MS = 5000;

/** One world, and all that the console has seen of it since it was opened. */
export class Observation {
  readonly world: World;
  readonly timeline = new Timeline();
  readonly history = new History();
  readonly roster: Roster;
  readonly countdowns: Countdowns;
  readonly tracer: Tracer;
  /** The world's clock and pack. */
  header: api.World;
  /** Grows whenever there may be something new to draw. */
  revision = 0;
  /** The world's time since which no event has been missed. */
  sinceUs: number;
  /** Whether events were missed before that. */
  hadGap = false;
  readonly #client: Client;

  static async open(client: Client, id: string, withTraces: boolean): Promise<Observation> {
    const { world: header } = await client.call("getWorld", { world: id });
    if (!header) throw new Error("the gateway's reply has no world");
    const world = await client.join(id, { timeoutMs: JOIN_TIMEOUT_MS });
    const observation = new Observation(client, world, header);
    if (withTraces) await observation.tracer.switchTo(true);
    return observation;
  }

  private constructor(client: Client, world: World, header: api.World) {
    this.#client = client;
    this.world = world;
    this.header = header;
    this.sinceUs = world.timeUs;
    this.roster = new Roster(world);
    this.countdowns = new Countdowns(world);
    this.tracer = new Tracer(world);
    const rereading = setInterval(() => void this.#reread(), REREAD_MS);
    world.on("event", (event) => this.#onEvent(event));
    world.on("snapshot", () => {
      this.history.clear();
      this.sinceUs = world.timeUs;
      this.hadGap = true;
      void this.#reread();
    });
    world.on("closed", () => {
      clearInterval(rereading);
      this.revision++;
    });
  }

  #onEvent(event: api.Event): void {
    const { kind } = event;
    this.timeline.add(event);
    this.history.add(event);
    if (kind.case === "traced") this.tracer.heard(kind.value.remaining);
    if (kind.case === "clockChanged" || kind.case === "packChanged") void this.#reread();
    this.revision++;
  }

  async #reread(): Promise<void> {
    // The watch reports whatever is wrong, and this is tried again soon.
    const reply = await this.#client.call("getWorld", { world: this.world.id }).catch(() => null);
    if (!reply?.world) return;
    this.header = reply.world;
    this.tracer.heard(reply.world.tracesLeft);
    this.revision++;
  }
}
