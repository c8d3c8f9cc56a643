import { Ending, type Completion, type Event, type TraceLine } from "@arbiter/client/api";

/** What the rules did at one instant. */
export interface Trace {
  timeUs: bigint;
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

  find(requestId: string): Entry | undefined {
    return this.#byRequest.get(requestId);
  }

  add(event: Event): void {
    const { kind, requestId, timeUs } = event;
    if (kind.case === "verdict") return;
    if ((kind.case === "moved" || kind.case === "turned") && !this.keepsMoves) return;
    const known = this.#entryOf(event);
    if (kind.case === "traced") {
      const { lines } = kind.value;
      if (lines.length === 0) return;
      if (!known) this.#unclaimed = event;
      else if (this.#makeRoom(known, lines.length)) known.traces.push({ timeUs, lines });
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

  clear(): void {
    while (this.entries.length > 0) this.#dropOldest();
  }

  #entryOf({ requestId, timeUs }: Event): Entry | undefined {
    if (requestId) return this.#byRequest.get(requestId);
    return this.#openTimer?.timeUs === timeUs ? this.#openTimer : undefined;
  }

  #open({ requestId, timeUs }: Event): Entry {
    const serial = ++this.#lastSerial;
    const entry = { serial, requestId, timeUs, events: [], traces: [], isCut: false, size: 0 };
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
