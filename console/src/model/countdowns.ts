import type { ActiveEffect, World } from "@arbiter/client";

interface Source {
  world: World;
  remainingUs(effect: ActiveEffect): number;
}

/**
 * How far effects have run. The API gives an effect's end and not its start, so its whole span is taken
 * to be the most that it was seen to have left.
 */
export class Countdowns {
  readonly #source: Source;
  readonly #spansUs = new WeakMap<ActiveEffect, number>();

  constructor(source: Source) {
    this.#source = source;
    source.world.on("effect", ({ before, after }) => {
      if (after) this.#note(after, before && this.#spansUs.get(before));
    });
  }

  /** The share of its time that an effect has left, from 0 to 1. */
  shareLeft(effect: ActiveEffect): number {
    const leftUs = this.#source.remainingUs(effect);
    if (leftUs === Infinity) return 1;
    return leftUs && leftUs / this.#note(effect, this.#spansUs.get(effect));
  }

  #note(effect: ActiveEffect, spanUs = 0): number {
    const leftUs = this.#source.remainingUs(effect);
    const longestUs = leftUs === Infinity ? 0 : Math.max(spanUs, leftUs);
    this.#spansUs.set(effect, longestUs);
    return longestUs;
  }
}
