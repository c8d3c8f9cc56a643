import type { Client } from "@arbiter/client";
import type { PackFile } from "@arbiter/client/api";
import { isMap, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { byName } from "./format.ts";

/** The top-level keys of a pack that hold named things. */
export const KINDS = [
  "abilities",
  "effects",
  "attribute_sets",
  "archetypes",
  "items",
  "containers",
  "ability_sets",
  "experiences",
  "properties",
  "formulas",
  "curves",
  "montages",
  "clocks",
  "tags",
] as const;
export type Kind = (typeof KINDS)[number];

export interface Place {
  file: string;
  line: number;
}

export interface Definition extends Place {
  kind: Kind;
  name: string;
}

/** A published pack's files, and where each name in them is defined. */
export class Catalog {
  readonly packId: string;
  readonly files: readonly PackFile[];
  readonly #byKind = new Map(KINDS.map((kind) => [kind, new Map<string, Definition>()]));

  static async load(client: Client, pack: string): Promise<Catalog> {
    const { packId, files } = await client.call("getPack", { pack });
    return new Catalog(packId, files);
  }

  constructor(packId: string, files: readonly PackFile[]) {
    this.packId = packId;
    this.files = files;
    const definitions = files.flatMap(definitionsIn).sort((a, b) => byName(a.name, b.name));
    for (const each of definitions) this.#byKind.get(each.kind)?.set(each.name, each);
  }

  /** In order of name. */
  all(kind: Kind): Definition[] {
    return [...(this.#byKind.get(kind)?.values() ?? [])];
  }

  names(kind: Kind): string[] {
    return this.all(kind).map(({ name }) => name);
  }

  find(kind: Kind, name: string): Definition | undefined {
    return this.#byKind.get(kind)?.get(name);
  }
}

/** Reads a trace's `file:line:column`. */
export function placeOf(location: string): Place | undefined {
  const [, file, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(location) ?? [];
  return file === undefined ? undefined : { file, line: Number(line) };
}

function definitionsIn({ path, text, underKey }: PackFile): Definition[] {
  if (!/\.(ya?ml|json)$/i.test(path)) return [];
  const lineCounter = new LineCounter();
  // The gateway has checked the keys, and checking them here takes quadratic time.
  const document = parseDocument(text, { lineCounter, uniqueKeys: false, schema: "failsafe" });
  return KINDS.flatMap((kind) => {
    const section = document.getIn(underKey ? [underKey, kind] : [kind]);
    return namesIn(section).flatMap((node) => {
      if (!isScalar(node) || !node.range || node.value === "<<") return [];
      const { line } = lineCounter.linePos(node.range[0]);
      return { kind, name: String(node.value), file: path, line };
    });
  });
}

function namesIn(section: unknown): unknown[] {
  if (isMap(section)) return section.items.map(({ key }) => key);
  return isSeq(section) ? section.items : [];
}
