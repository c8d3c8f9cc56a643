import type { Event } from "@arbiter/client/api";
import { US_PER_SECOND } from "./format.ts";

interface Subject {
  entity: string;
  attribute: string;
}

interface Change extends Subject {
  seconds: number;
  previous: number;
  current: number;
}

interface Series {
  /** Oldest first. */
  changes: Change[];
  /** The world's time, in seconds, before which changes have been forgotten. */
  since: number;
}

/** A series forgets this many changes once it has twice as many. */
export const KEPT_CHANGES = 10_000;

/**
 * The latest changes to attributes. Those of the whole world are kept so that a new chart has a past,
 * and those of the charted one apart, so that a busy world cannot push them out.
 */
export class History {
  #all: Series = { changes: [], since: 0 };
  #charted: (Subject & Series) | undefined;

  add({ kind, entity, timeUs }: Event): void {
    if (kind.case !== "attributeChanged") return;
    const { attribute, previous, current } = kind.value;
    const seconds = Number(timeUs) / US_PER_SECOND;
    const change = { entity, attribute, seconds, previous, current };
    append(this.#all, change);
    if (this.#charted && isSame(this.#charted, change)) append(this.#charted, change);
  }

  /** This becomes the charted attribute. */
  seriesOf(entity: string, attribute: string): Readonly<Series> {
    const subject = { entity, attribute };
    if (!this.#charted || !isSame(this.#charted, subject)) {
      const changes = this.#all.changes.filter((change) => isSame(change, subject));
      this.#charted = { ...subject, changes, since: this.#all.since };
    }
    return this.#charted;
  }

  clear(): void {
    this.#all = { changes: [], since: 0 };
    this.#charted = undefined;
  }
}

function isSame(a: Subject, b: Subject): boolean {
  return a.entity === b.entity && a.attribute === b.attribute;
}

function append(series: Series, change: Change): void {
  if (series.changes.push(change) < 2 * KEPT_CHANGES) return;
  series.since = series.changes.splice(0, KEPT_CHANGES).at(-1)?.seconds ?? 0;
}
