import { Ending, type Completion, type Event, type TraceLine } from "@arbiter/client/api";

/** What the rules did at one instant. */
export interface Trace {
  timeUs: bigint;
  /** The version of the pack that its lines' locations are in. */
  packId: string;
  lines: TraceLine[];
}

/** What one request caused, or with no request ID, one tick or expiry. */
export interface Entry {
  readonly serial: number;
  readonly requestId: string;
  readonly timeUs: bigint;
  readonly events: Event[];
  /** One for the command, and one for each time that it woke from a wait. */
  readonly traces: Trace[];
  completion?: Completion;
  /** What is known of a request while it has no completion. */
  progress: "running" | "ended" | "unknown";
  /** Whether it had more events or traces than it could keep. */
  isCut: boolean;
  /** Its events and lines of trace. */
  size: number;
}

export const MAX_ENTRIES = 1000;
export const MAX_ENTRY_SIZE = 5000;
export const MAX_SIZE = 100_000;

/** The latest events of a world, by request. */
export class Timeline {
  /** Oldest first. */
  readonly entries: Entry[] = [];
  /** Positions would push everything else out, so they are left out unless this is set. */
  keepsMoves = false;
  readonly #byRequest = new Map<string, Entry>();
  #openTimer: Entry | undefined;
  // A trace makes no entry, or each move would. A refusal that follows it does.
  #unclaimed: Event | undefined;
  #lastSerial = 0;
  #size = 0;
  #packId: string;
  #lastLookedUp = 0;

  constructor(packId: string) {
    this.#packId = packId;
  }

  find(requestId: string): Entry | undefined {
    return this.#byRequest.get(requestId);
  }

  add(event: Event): void {
    const { kind, requestId, timeUs } = event;
    if (kind.case === "verdict") return;
    if (kind.case === "packChanged") this.#packId = kind.value;
    if ((kind.case === "moved" || kind.case === "turned") && !this.keepsMoves) return;
    const known = this.#entryOf(event);
    if (kind.case === "traced") {
      const { lines } = kind.value;
      if (lines.length === 0) return;
      if (!known) this.#unclaimed = event;
      else if (this.#makeRoom(known, lines.length)) {
        known.traces.push({ timeUs, packId: this.#packId, lines });
      }
      if (!requestId) this.#openTimer = undefined;
    } else if (kind.case === "completion") {
      if (!known && kind.value.ending === Ending.COMPLETED) return;
      (known ?? this.#open(event)).completion = kind.value;
    } else {
      const entry = known ?? this.#open(event);
      if (this.#makeRoom(entry, 1)) entry.events.push(event);
    }
    while (this.entries.length > MAX_ENTRIES || this.#size > MAX_SIZE) this.#dropOldest();
  }

  /** Takes note that events were missed, which may have ended requests or changed the pack. */
  noteGap(packId: string): void {
    this.#packId = packId;
    for (const entry of this.#unfinished()) entry.progress = "unknown";
  }

  /** Some of the requests that may be running. Each call goes on where the last one stopped. */
  nextUnfinished(count: number): Entry[] {
    const all = this.#unfinished();
    const from = all.findIndex(({ serial }) => serial > this.#lastLookedUp);
    const next = [...all.splice(Math.max(from, 0)), ...all].slice(0, count);
    this.#lastLookedUp = next.at(-1)?.serial ?? 0;
    return next;
  }

  #unfinished(): Entry[] {
    return [...this.#byRequest.values()].filter(
      ({ completion, progress }) => !completion && progress !== "ended",
    );
  }

  #entryOf({ requestId, timeUs }: Event): Entry | undefined {
    if (requestId) return this.#byRequest.get(requestId);
    return this.#openTimer?.timeUs === timeUs ? this.#openTimer : undefined;
  }

  #open({ requestId, timeUs, kind }: Event): Entry {
    const serial = ++this.#lastSerial;
    // An entity that arrives does so under a request of the world that it left.
    const progress = kind.case === "spawned" ? "unknown" : "running";
    const empty = { events: [], traces: [], isCut: false, size: 0 };
    const entry: Entry = { serial, requestId, timeUs, progress, ...empty };
    this.entries.push(entry);
    if (requestId) this.#byRequest.set(requestId, entry);
    else this.#openTimer = entry;
    if (requestId && this.#unclaimed?.requestId === requestId) this.add(this.#unclaimed);
    this.#unclaimed = undefined;
    return entry;
  }

  #makeRoom(entry: Entry, size: number): boolean {
    if (entry.size + size > MAX_ENTRY_SIZE) {
      entry.isCut = true;
      return false;
    }
    entry.size += size;
    this.#size += size;
    return true;
  }

  #dropOldest(): void {
    const oldest = this.entries.shift();
    if (!oldest) return;
    this.#size -= oldest.size;
    this.#byRequest.delete(oldest.requestId);
    if (this.#openTimer === oldest) this.#openTimer = undefined;
  }
}
