import type { Entity, World } from "@arbiter/client";
import { byName } from "./format.ts";
import { matcherOf } from "./search.ts";

/** The IDs of a world's entities, in order. It sorts and searches only after a change. */
export class Roster {
  readonly #entities: ReadonlyMap<string, Entity>;
  #sorted: readonly string[] = [];
  #isStale = true;
  #found: { query: string; ids: readonly string[] } | undefined;

  constructor(world: World) {
    this.#entities = world.entities;
    for (const name of ["appeared", "gone", "tag", "ties"] as const) {
      world.on(name, () => {
        this.#isStale ||= name === "appeared" || name === "gone";
        this.#found = undefined;
      });
    }
  }

  get ids(): readonly string[] {
    if (this.#isStale) {
      // Starting from the old order makes the sort close to linear.
      const kept = this.#sorted.filter((id) => this.#entities.has(id));
      this.#sorted = [...new Set([...kept, ...this.#entities.keys()])].sort(byName);
      this.#isStale = false;
    }
    return this.#sorted;
  }

  /** Searches IDs, archetypes, players and tags. */
  search(query: string): readonly string[] {
    if (!query) return this.ids;
    if (this.#found?.query !== query) {
      const matches = matcherOf(query);
      const ids = this.ids.filter((id) => {
        const { archetype, ties, tags = {} } = this.#entities.get(id) ?? {};
        return matches([id, archetype, ties?.player, ...Object.keys(tags)].join(" "));
      });
      this.#found = { query, ids };
    }
    return this.#found.ids;
  }
}
