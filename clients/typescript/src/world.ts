import { clone, create } from "@bufbuild/protobuf";
import { CommandSchema, ExecuteRequestSchema, Reason, RefusalSchema } from "./api.js";
import type { ActiveEffect, Command, Entity, Event, Forecast } from "./api.js";
import type { ItemsRejected, Snapshot, Tooltip } from "./api.js";
import { fetchCatalogue, fetchTooltips, type Catalogue, type TooltipSubject } from "./catalogue.js";
import { Changes, type StateEvents } from "./changes.js";
import * as commands from "./commands.js";
import type { ActivateOptions, Aim, CommandInit } from "./commands.js";
import { DEFAULT_TIMEOUT_MS, type Connection, type Timeout } from "./connection.js";
import { Emitter, type Emit } from "./emitter.js";
import { ArbiterError, Code, errorFrom } from "./errors.js";
import { deleted, Feed, type InterestInit, type PositionOptions, type Update } from "./feed.js";
import { Forecasts } from "./forecasts.js";
import { emptyPlan, Predictor, type Plan } from "./predictor.js";
import { Replica } from "./replica.js";
import { Requests } from "./requests.js";
import type { PendingRequest, RequestResult } from "./result.js";
import { randomName } from "./sending.js";
import { Timer, within } from "./timing.js";
import { WorldClock } from "./world-clock.js";

export interface JoinOptions extends Timeout, PositionOptions {
  /** The entities to be told of. The default is all that may be seen. */
  interest?: InterestInit;
}

export interface RequestOptions {
  /** How long the whole request may take. Without one, an ability that has started can run on. */
  timeoutMs?: number;
  /** With false, nothing is shown ahead of the gateway's answer. */
  predict?: boolean;
  /** The key of an earlier request. Unless that is accepted, this is refused. */
  parentKey?: string;
}

export interface WorldEvents extends StateEvents {
  /** Each event as the gateway sent it, with nothing predicted and nothing left out. */
  event: Event;
  /** Items did not fit, or a command about them was refused. */
  itemsRejected: ItemsRejected & { entity: string };
  /** The replica was replaced, so events may have been missed. */
  snapshot: Snapshot;
  /** Follows the other news of a commit, prediction or rollback that touched `entities`. */
  change: undefined;
  /** The world was left or deleted, or can no longer be watched. */
  closed: ArbiterError;
}

/** One world as this client sees it, and the way to act in it. */
export class World extends Emitter<WorldEvents> {
  readonly #name = randomName();
  readonly #clock = new WorldClock();
  readonly #replica: Replica = new Replica(
    new Changes(this.emit.bind(this) as Emit<StateEvents>),
    this.#clock,
    (id) => this.#forecasts.get(id),
  );
  readonly #expiry = new Timer();
  readonly #connection: Connection;
  readonly #feed: Feed;
  readonly #requests: Requests;
  readonly #forecasts: Forecasts;
  readonly #predictor: Predictor;
  readonly #detach: () => void;
  #lastKey = 0;
  #updating = false;
  #closedBy: ArbiterError | undefined;

  /** @internal */
  static async join(connection: Connection, id: string, options: JoinOptions): Promise<World> {
    if (connection.closedBy) throw connection.closedBy;
    const world = new World(connection, id, options);
    const loaded = world.setInterest(options.interest).then(() => world.#forecasts.loaded());
    try {
      const why = () => connection.state.error?.message ?? `the world "${id}" did not load in time`;
      await within(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, loaded, why);
      if (world.#closedBy) throw world.#closedBy;
      return world;
    } catch (error) {
      world.leave();
      throw error;
    }
  }

  private constructor(
    connection: Connection,
    readonly id: string,
    positions: PositionOptions,
  ) {
    super();
    this.#connection = connection;
    this.#feed = new Feed(connection, id, this.#name, positions, {
      isQuiet: () => this.#requests.isQuiet,
      onUpdate: (update) => this.#onUpdate(update),
      onEnd: (error) => this.#close(error),
    });
    this.#requests = new Requests(connection, this.#feed, {
      onUndone: (key, refusal) => this.#update(() => this.#predictor.rollBack(key, refusal)),
      onOver: (key) => this.#update(() => this.#predictor.confirm(key)),
    });
    this.#forecasts = new Forecasts(connection, id, this.#replica.confirmed, (entity) =>
      this.#update(() => this.#replica.touch(entity)),
    );
    this.#predictor = new Predictor(this.#replica, this.#forecasts);
    this.#detach = connection.on("state", () => {
      if (connection.closedBy) this.#close(connection.closedBy);
      else this.#advance();
    });
  }

  /**
   * What to draw: the confirmed entities with pending predictions laid over them. An entity is
   * replaced when it changes, and must not be altered.
   */
  get entities(): ReadonlyMap<string, Entity> {
    return this.#replica.shown;
  }

  /** The entities as the gateway last gave them. */
  get confirmed(): ReadonlyMap<string, Entity> {
    return this.#replica.confirmed;
  }

  /** An estimate of the world's time, in microseconds. */
  get timeUs(): number {
    return this.#clock.nowUs();
  }

  /** False while the watch is broken or catching up, when the entities may be out of date. */
  get isWatching(): boolean {
    return this.#feed.live;
  }

  /** Why the world is closed, if it is. */
  get closedBy(): ArbiterError | undefined {
    return this.#closedBy;
  }

  /** The shown current value of an attribute. */
  attribute(entity: string, name: string): number | undefined {
    return this.entities.get(entity)?.attributes[name]?.current;
  }

  /**
   * What to draw of a cooldown or another effect: the time that it will have left when a command that is
   * sent now arrives. Infinity if it has no end.
   */
  remainingUs({ handle, expiresAtUs, expiresAtWallUs, remainingUs }: ActiveEffect): number {
    if (expiresAtUs > 0n) {
      // A predicted effect cannot have begun before the latest news, which would have told of it.
      const nowUs = this.timeUs;
      const endUs = Math.max(Number(expiresAtUs), handle === 0n ? nowUs + Number(remainingUs) : 0);
      return Math.max(endUs - this.#clock.horizonUs(nowUs), 0);
    }
    // The world is paused, and this effect is on the wall clock.
    if (expiresAtWallUs > 0n) return Math.max(Number(expiresAtWallUs) - Date.now() * 1000, 0);
    return remainingUs > 0n ? Number(remainingUs) : Infinity;
  }

  /** Adds a listener, after telling it of the entities or lasting cues that are already there. */
  follow<Name extends "appeared" | "cue">(
    name: Name,
    listener: (payload: WorldEvents[Name]) => void,
  ): () => void {
    const present = [...this.entities.values()].flatMap<Entity | StateEvents["cue"]>((entity) =>
      name === "cue" ? this.#replica.changes.playing(entity) : [entity],
    );
    return this.onAfter(name, listener, present as WorldEvents[Name][]);
  }

  /** Resolves when the replica has the new interest's entities. Commands wait until then. */
  async setInterest(interest: InterestInit | undefined): Promise<void> {
    if (this.#closedBy) throw this.#closedBy;
    await this.#feed.watch(interest);
  }

  /** What an entity's abilities predictably do. Asking also has its commands predicted from then on. */
  async forecast(entity: string): Promise<Forecast> {
    if (this.#closedBy) throw this.#closedBy;
    return this.#forecasts.ask(entity);
  }

  /** The public content of the world's pack, with its display fields. The timeout is for each page. */
  catalogue(timeout: Timeout = {}): Promise<Catalogue> {
    return fetchCatalogue(this.#connection, this.id, timeout);
  }

  /** The numbers that describe up to 100 items, instances or abilities to an entity, in order. */
  tooltips(entity: string, about: TooltipSubject[], timeout: Timeout = {}): Promise<Tooltip[]> {
    return fetchTooltips(this.#connection, { world: this.id, entity }, about, timeout);
  }

  /** Starts an ability, given by name or by its grant's handle. The request ends when that does. */
  activate(
    entity: string,
    ability: string | bigint,
    options: ActivateOptions & RequestOptions = {},
  ): PendingRequest {
    return this.execute(commands.activate(entity, ability, options), options);
  }

  press(entity: string, input: string, options: Aim & RequestOptions = {}): PendingRequest {
    return this.execute(commands.press(entity, input, options), options);
  }

  release(entity: string, input: string, options: Aim & RequestOptions = {}): PendingRequest {
    return this.execute(commands.release(entity, input, options), options);
  }

  confirm(entity: string, options: Aim & RequestOptions = {}): PendingRequest {
    return this.execute(commands.confirm(entity, options), options);
  }

  sendTargets(
    entity: string,
    options: Aim & { ability?: string } & RequestOptions,
  ): PendingRequest {
    return this.execute(commands.sendTargets(entity, options), options);
  }

  /** Cancels a running ability, or all of them. */
  cancel(entity: string, ability?: string, options: RequestOptions = {}): PendingRequest {
    return this.execute(commands.cancel(entity, ability), options);
  }

  /** Sends a gameplay event. */
  send(target: string, event: string, options: RequestOptions = {}): PendingRequest {
    return this.execute(commands.send(target, event), options);
  }

  /** Runs several `commands` as one. */
  atomic(group: CommandInit[], options: RequestOptions = {}): PendingRequest {
    return this.execute(commands.atomic(group), options);
  }

  /** Predicts any command, sends it, and retries it under one key. */
  execute(command: CommandInit, options: RequestOptions = {}): PendingRequest {
    const key = `${this.#name}:${++this.#lastKey}`;
    let settle!: (result: RequestResult) => void;
    const promise = new Promise<RequestResult>((resolve) => (settle = resolve));
    const abandon = () => settle({ status: "abandoned", requestId: this.#requests.idOf(key) });
    let predicted = false;
    try {
      if (this.#closedBy) throw this.#closedBy;
      // A retry must be the same command, whatever the caller does to its own.
      const copy = clone(CommandSchema, create(CommandSchema, command));
      this.#refresh();
      predicted = this.#update(() => this.#submit(key, copy, options, settle));
    } catch (thrown) {
      settle({ status: "error", requestId: "", error: errorFrom(Code.INVALID_ARGUMENT, thrown) });
    }
    return Object.assign(promise, { key, predicted, abandon });
  }

  /** Stops watching. Pending requests end with an error, and the replica keeps its last state. */
  leave(): void {
    this.#close(new ArbiterError(Code.CANCELLED, "the world was left"));
  }

  #submit(
    key: string,
    command: Command,
    options: RequestOptions,
    settle: (result: RequestResult) => void,
  ): boolean {
    let plan = this.#predictor.plan(key, command, this.#clock.horizonUs());
    if (plan.local) {
      this.#replica.play(plan.oneShots);
      settle(localResult(plan));
      return plan.oneShots.length > 0;
    }
    if (options.predict === false) plan = emptyPlan();
    const parentKey = (plan.parentKey = options.parentKey ?? plan.parentKey);
    const predicted = this.#predictor.adopt(key, plan);
    const request = { world: this.id, command, key, client: this.#name, parentKey };
    this.#requests.add(create(ExecuteRequestSchema, request), options.timeoutMs, settle);
    return predicted;
  }

  #onUpdate(update: Update): void {
    this.batch(() => {
      this.#update(() => {
        this.#clock.onUpdate(update);
        this.#steer();
        this.#predictor.beforeUpdate(update.events);
        this.#forecasts.onChanged(this.#replica.apply(update));
        this.#requests.onUpdate(update);
        this.#predictor.onUpdate(update.events);
        if (update.snapshot) this.emit("snapshot", update.snapshot);
        for (const event of update.events) {
          const { entity, kind } = event;
          if (kind.case === "itemsRejected") this.emit(kind.case, { ...kind.value, entity });
          this.emit("event", event);
        }
      });
      if (update.events.some(({ kind }) => kind.case === "worldDeleted")) this.#close(deleted());
      else this.#advance();
    });
  }

  // Shows all that `work` does to the replica as one change.
  #update<T>(work: () => T): T {
    if (this.#updating) return work();
    return this.batch(() => {
      this.#updating = true;
      this.#steer();
      try {
        return work();
      } finally {
        this.#updating = false;
        this.#steer();
        if (this.#replica.show()) this.emit("change", undefined);
        this.#awaitExpiry();
      }
    });
  }

  // Shows what time alone has changed.
  #refresh(): void {
    this.#update(() => undefined);
  }

  #steer(): void {
    this.#clock.steer(this.#connection.roundTrip.ms, this.#replica.predictions.size > 0);
  }

  // It looks early and again, since the estimate of the round trip can grow meanwhile.
  #awaitExpiry(): void {
    const leftMs = (this.#replica.untilUs - this.#clock.horizonUs()) / 1000 / this.#clock.rate;
    if (this.#closedBy || !Number.isFinite(leftMs)) this.#expiry.stop();
    else this.#expiry.start(Math.max(leftMs / 4, Math.min(leftMs, 10)), () => this.#refresh());
  }

  #advance(): void {
    this.#requests.advance();
    this.#forecasts.advance();
  }

  #close(error: ArbiterError): void {
    if (this.#closedBy) return;
    this.#closedBy = error;
    this.#detach();
    this.#feed.stop(error);
    this.#forecasts.stop(error);
    this.#update(() => this.#requests.stop(error));
    this.emit("closed", error);
  }
}

function localResult({ reason, oneShots }: Plan): RequestResult {
  if (!reason || oneShots.length > 0) return { status: "completed", requestId: "", result: {} };
  const refusal = create(RefusalSchema, { reason, message: Reason[reason].toLowerCase() });
  return { status: "refused", requestId: "", refusal };
}
