import type { Client } from "@arbiter/client";
import type { PackFile, PackOutline, PackOutline_Table } from "@arbiter/client/api";
import { byName } from "./format.ts";

// Traces link to the versions that ran, so a few are in use at once.
const KEPT_CATALOGS = 8;

export interface Place {
  file: string;
  line: number;
}

export interface Definition extends Place {
  name: string;
}

/** A published pack's files and tables, and where each name is defined. A kind is as in `ability set`. */
export class Catalog {
  static readonly #byId = new Map<string, Promise<Catalog>>();

  readonly packId: string;
  readonly files: readonly PackFile[];
  readonly tables: readonly PackOutline_Table[];
  readonly #byKind = new Map<string, Map<string, Definition>>();

  /** Takes a pack's ID or name. */
  static load(client: Client, pack: string): Promise<Catalog> {
    const known = Catalog.#byId.get(pack);
    if (known) return known;
    const loading = client
      .call("getPack", { pack, withOutline: true })
      .then(({ packId, files, outline }) => new Catalog(packId, files, outline));
    Catalog.#byId.set(pack, loading);
    const forget = () => Catalog.#byId.delete(pack);
    // What an ID stands for never changes, unlike a name.
    loading.then(({ packId }) => packId === pack || forget(), forget);
    for (const oldest of [...Catalog.#byId.keys()].slice(0, -KEPT_CATALOGS)) {
      Catalog.#byId.delete(oldest);
    }
    return loading;
  }

  private constructor(packId: string, files: PackFile[], outline: PackOutline | undefined) {
    this.packId = packId;
    this.files = files;
    this.tables = outline?.tables ?? [];
    const definitions = outline?.definitions ?? [];
    for (const each of definitions.toSorted((a, b) => byName(a.name, b.name))) {
      const ofKind = this.#byKind.get(each.kind) ?? new Map<string, Definition>();
      this.#byKind.set(each.kind, ofKind.set(each.name, each));
    }
  }

  get kinds(): string[] {
    return [...this.#byKind.keys()].sort(byName);
  }

  /** In order of name. */
  all(kind: string): Definition[] {
    return [...(this.#byKind.get(kind)?.values() ?? [])];
  }

  names(kind: string): string[] {
    return this.all(kind).map(({ name }) => name);
  }

  find(kind: string, name: string): Definition | undefined {
    return this.#byKind.get(kind)?.get(name);
  }
}

/** Reads a trace's `file:line:column`. */
export function placeOf(location: string): Place | undefined {
  const [, file, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(location) ?? [];
  return file === undefined ? undefined : { file, line: Number(line) };
}
