import { ArbiterError, Code } from "@arbiter/client";
import type { ActiveEffect, Client, CommandInit, RequestOf, World } from "@arbiter/client";
import type * as api from "@arbiter/client/api";
import { Countdowns } from "./countdowns.ts";
import { History } from "./history.ts";
import { isOutage, startProbe } from "./probe.ts";
import { Roster } from "./roster.ts";
import { Stepper } from "./stepper.ts";
import { Timeline, type Entry } from "./timeline.ts";
import { Tracer } from "./tracer.ts";
import { findWorld, readWorld } from "./worlds.ts";

// A snapshot of the largest world is tens of megabytes of JSON.
const JOIN_TIMEOUT_MS = 120_000;
const LOOKUPS_PER_BEAT = 20;

/**
 * One world, and all that the console has seen of it since it was opened.
 *
 * A quiet watch looks the same as one whose resolver has died, so the world is also read at each beat.
 * It is live only while both work. Otherwise its time stands still, and it takes no command.
 */
export class Observation {
  readonly world: World;
  readonly timeline: Timeline;
  readonly history = new History();
  readonly roster: Roster;
  readonly countdowns: Countdowns;
  readonly tracer: Tracer;
  readonly stepper: Stepper;
  /** The world's clock and pack. */
  header: api.World;
  /** Grows whenever there may be something new to draw. */
  revision = 0;
  /** Grows about once a second while it is live, for what no event tells of. */
  beats = 0;
  /** The world's time since which no event has been missed. */
  sinceUs: number;
  /** Whether events were missed before that. */
  hadGap = false;
  /** Whether its ID has come to name another world, whose entities the watch may have brought. */
  isReplaced = false;
  readonly #client: Client;
  readonly #stopProbe: () => void;
  #outage: string | undefined;
  // A snapshot may be of a new world with this ID, until a later read says otherwise.
  #snapshots = { seen: 0, verified: 0 };
  #heardUs: number;

  static async open(client: Client, id: string): Promise<Observation> {
    const header = await readWorld(client, id);
    return new Observation(client, await client.join(id, { timeoutMs: JOIN_TIMEOUT_MS }), header);
  }

  private constructor(client: Client, world: World, header: api.World) {
    this.#client = client;
    this.world = world;
    this.header = header;
    this.sinceUs = this.#heardUs = world.timeUs;
    this.timeline = new Timeline(header.packId);
    this.roster = new Roster(world);
    this.countdowns = new Countdowns(this);
    this.tracer = new Tracer(world);
    this.stepper = new Stepper(client, world.id);
    this.#stopProbe = startProbe(
      () => this.#beat(),
      (problem) => (this.#outage = problem),
    );
    world.on("event", (event) => this.#onEvent(event));
    world.on("snapshot", (snapshot) => this.#onSnapshot(snapshot));
    world.on("closed", () => {
      this.#stopProbe();
      this.stepper.abandon();
    });
  }

  /** Why it is not live, if it is not. */
  get problem(): string | undefined {
    if (this.isReplaced) return "the world was deleted, and a new one has its ID";
    if (this.world.closedBy) return this.world.closedBy.message;
    if (this.#client.state.status !== "open") return "the gateway is out of reach";
    const isCurrent = this.world.isWatching && this.#snapshots.verified === this.#snapshots.seen;
    return this.#outage ?? (isCurrent ? undefined : "catching up with the world");
  }

  /** The world's time, or while it is not live, the last that was heard. */
  get timeUs(): number {
    return this.problem ? this.#heardUs : this.world.timeUs;
  }

  /** Infinity for an effect that has no end. */
  remainingUs(effect: ActiveEffect): number {
    if (!this.problem || effect.expiresAtUs === 0n) return this.world.remainingUs(effect);
    return Math.max(Number(effect.expiresAtUs) - this.#heardUs, 0);
  }

  /** Throws unless it is live, so that nothing waits to be sent when nobody expects it any more. */
  requireLive(): void {
    if (this.problem)
      throw new Error(`The world is not live, so nothing was sent: ${this.problem}`);
  }

  /** Sends a command once. The outcome may be a refusal. */
  async execute(request: Omit<RequestOf<"execute">, "$typeName">): Promise<api.Outcome> {
    this.requireLive();
    try {
      const { outcome } = await this.#client.call("execute", { ...request, world: this.world.id });
      if (!outcome) throw new Error("the gateway's reply has no outcome");
      return outcome;
    } catch (thrown) {
      if (!isOutage(thrown)) throw thrown;
      throw new Error(`It may or may not have run: ${thrown.message}`, { cause: thrown });
    }
  }

  /** As `execute`, but a refusal is thrown. */
  async run(command: CommandInit): Promise<void> {
    const { refusal } = await this.execute({ command });
    if (refusal) throw new Error(refusal.message);
  }

  close(): void {
    this.#stopProbe();
    this.stepper.finish();
    this.world.leave();
  }

  #onEvent(event: api.Event): void {
    const { kind } = event;
    this.timeline.add(event);
    this.history.add(event);
    if (kind.case === "traced") this.tracer.heard(kind.value.remaining);
    if (kind.case === "clockChanged") this.header = { ...this.header, pace: kind.value };
    if (kind.case === "packChanged") this.header = { ...this.header, packId: kind.value };
    this.#heardUs = Math.max(this.#heardUs, Number(event.timeUs));
    this.revision++;
  }

  #onSnapshot({ world }: api.Snapshot): void {
    this.#snapshots.seen++;
    this.history.clear();
    this.timeline.noteGap(world?.packId ?? this.header.packId);
    this.sinceUs = this.#heardUs = this.world.timeUs;
    this.hadGap = true;
    this.revision++;
  }

  async #beat(): Promise<void> {
    const { seen } = this.#snapshots;
    const header = await findWorld(this.#client, this.world.id);
    if (!header) throw new Error("the world no longer exists");
    if (header.createdAtUs !== this.header.createdAtUs) {
      this.isReplaced = true;
      this.world.leave();
      return;
    }
    this.#snapshots.verified = seen;
    this.header = header;
    this.#heardUs = Number(header.timeUs);
    // No event tells of another console that has switched tracing off.
    this.tracer.heard(header.tracesLeft);
    const unfinished = this.timeline.nextUnfinished(LOOKUPS_PER_BEAT);
    await Promise.all(unfinished.map((entry) => this.#lookUp(entry)));
    this.beats++;
    this.revision++;
  }

  // A completion can be lost in a gap, and that of an arrival is in the world that was left.
  async #lookUp(entry: Entry): Promise<void> {
    const request = { world: this.world.id, requestId: entry.requestId };
    try {
      const { outcome } = await this.#client.call("getRequest", request);
      entry.completion ??= outcome?.completion;
      entry.progress = "running";
    } catch (thrown) {
      if (!(thrown instanceof ArbiterError && thrown.code === Code.NOT_FOUND)) throw thrown;
      entry.progress = "ended";
    }
  }
}
