import type { Value } from "@arbiter/client/api";
import { messageOf } from "./format.ts";
import { parseValue, parseValues } from "./parse-value.ts";

// Such a character would make an ID that looks like another.
const UNSEEN_AT_AN_END = /^[\s\p{Cf}]|[\s\p{Cf}]$/u;

/** What was typed into a form. A reader throws if the text is not of its type. */
export class Entries {
  readonly #data: FormData;

  constructor(data: FormData) {
    this.#data = data;
  }

  has(name: string): boolean {
    return this.#data.has(name);
  }

  text(name: string): string {
    const value = this.#data.get(name);
    return typeof value === "string" ? value : "";
  }

  /** An ID or a name, which may be empty. */
  id(name: string): string {
    const text = this.text(name);
    if (!UNSEEN_AT_AN_END.test(text)) return text;
    throw new Error(`${name}: "${text}" starts or ends with a space. Remove it`);
  }

  /** Nothing, if it was left empty. */
  number(name: string): number | undefined {
    const text = this.text(name);
    return text ? numberOf(name, text) : undefined;
  }

  count(name: string): number | undefined {
    const count = this.number(name);
    if (count === undefined || (Number.isInteger(count) && count >= 0)) return count;
    throw new Error(`${name}: write a whole number, 0 or more`);
  }

  list(name: string): string[] {
    const parts = this.text(name).split(",");
    return parts.map((part) => part.trim()).filter(Boolean);
  }

  point(name: string): { x: number; y: number; z?: number } | undefined {
    const parts = this.text(name) ? this.text(name).split(",") : [];
    const [x, y, z, extra] = parts.map((part) => numberOf(name, part.trim()));
    if (x === undefined) return undefined;
    if (y === undefined || extra !== undefined) throw new Error(`${name}: write x, y or x, y, z`);
    return { x, y, z };
  }

  value(name: string): Value {
    return this.#parsed(name, parseValue, "a value, as in 5, [a, b] or {entity: orc}");
  }

  values(name: string): Record<string, Value> {
    return this.#parsed(name, parseValues, "names and values, as in Amount: 20, Range: 5");
  }

  numbers(name: string): Record<string, number> {
    const pairs = Object.entries(this.values(name)).map(([key, { kind }]) => {
      if (kind.case !== "number") throw new Error(`${name}: ${key} must be a number`);
      return [key, kind.value] as const;
    });
    return Object.fromEntries(pairs);
  }

  #parsed<T>(name: string, parse: (text: string) => T, wanted: string): T {
    try {
      return parse(this.text(name));
    } catch (cause) {
      const [why] = messageOf(cause).split("\n");
      throw new Error(`${name}: write ${wanted} (${why})`, { cause });
    }
  }
}

function numberOf(name: string, text: string): number {
  const number = Number(text);
  if (!text.trim() || !Number.isFinite(number))
    throw new Error(`${name}: "${text}" is not a number`);
  return number;
}
