import type { Event } from "@arbiter/client/api";
import { US_PER_SECOND } from "./format.ts";

/** Null where the entity was absent, or lacked the attribute, or no event says what it was. */
export type Reading = number | null;

interface Change {
  entity: string;
  /** Absent for a change to all that the entity has. */
  attribute?: string;
  seconds: number;
  previous: Reading;
  current: Reading;
}

interface Log {
  /** Oldest first. */
  changes: Change[];
  /** The world's time, in seconds, before which changes have been forgotten. */
  since: number;
}

interface Series extends Log {
  entity: string;
  attribute: string;
  /** The value before the first change. */
  initial: Reading;
}

/** A series forgets this many changes once it has twice as many. */
export const KEPT_CHANGES = 10_000;

/**
 * The latest changes to attributes. Those of the whole world are kept so that a new chart has a past,
 * and those of the charted one apart, so that a busy world cannot push them out.
 */
export class History {
  #all: Log = { changes: [], since: 0 };
  #charted: Series | undefined;

  add(event: Event): void {
    for (const change of changesOf(event)) {
      append(this.#all, change);
      if (!this.#charted || !concerns(change, this.#charted)) continue;
      const forgotten = append(this.#charted, change);
      if (forgotten) this.#charted.initial = forgotten.current;
    }
  }

  /** This becomes the charted attribute. `current` is its value now. */
  seriesOf(entity: string, attribute: string, current: number): Readonly<Series> {
    const subject = { entity, attribute };
    if (!this.#charted || !concerns(subject, this.#charted)) {
      const changes = this.#all.changes.filter((change) => concerns(change, subject));
      const initial = changes[0] ? changes[0].previous : current;
      this.#charted = { ...subject, changes, since: this.#all.since, initial };
    }
    return this.#charted;
  }

  clear(): void {
    this.#all = { changes: [], since: 0 };
    this.#charted = undefined;
  }
}

function changesOf({ kind, entity, timeUs }: Event): Change[] {
  const loss = { entity, seconds: Number(timeUs) / US_PER_SECOND, previous: null, current: null };
  switch (kind.case) {
    case "attributeChanged": {
      const { attribute, previous, current } = kind.value;
      return [{ ...loss, attribute, previous, current }];
    }
    case "attributeRemoved":
      return [{ ...loss, attribute: kind.value }];
    case "despawned":
      return [loss];
    case "spawned":
    case "entered": {
      const values = Object.entries(kind.value.attributes);
      return [loss, ...values.map(([attribute, { current }]) => ({ ...loss, attribute, current }))];
    }
    default:
      return [];
  }
}

type Subject = Pick<Change, "entity" | "attribute">;

function concerns({ entity, attribute }: Subject, subject: Subject): boolean {
  return entity === subject.entity && (attribute === undefined || attribute === subject.attribute);
}

/** Returns the last change that it forgot, if any. */
function append(log: Log, change: Change): Change | undefined {
  if (log.changes.push(change) < 2 * KEPT_CHANGES) return undefined;
  const forgotten = log.changes.splice(0, KEPT_CHANGES).at(-1);
  log.since = forgotten?.seconds ?? 0;
  return forgotten;
}
