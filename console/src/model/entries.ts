import type { Parameter } from "@arbiter/client";
import { parse } from "yaml";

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

  /** Nothing, if it was left empty. */
  number(name: string): number | undefined {
    const text = this.text(name).trim();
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
    const [x, y, z, extra] = this.list(name).map((part) => numberOf(name, part));
    if (x === undefined) return undefined;
    if (y === undefined || extra !== undefined) throw new Error(`${name}: write x, y or x, y, z`);
    return { x, y, z };
  }

  /** Reads `stake: 5, rival: {entity: orc}`, as in a pack. */
  parameters(name: string): Record<string, Parameter> {
    const problem = new Error(`${name}: write names and values, as in Amount: 20, Range: 5`);
    let pairs: Record<string, unknown>;
    try {
      pairs = parse(`{${this.text(name)}}`) as Record<string, unknown>;
    } catch {
      throw problem;
    }
    if (!Object.values(pairs).every(isParameter)) throw problem;
    return pairs as Record<string, Parameter>;
  }

  numbers(name: string): Record<string, number> {
    const pairs = Object.entries(this.parameters(name)).map(([key, value]) => {
      if (typeof value !== "number") throw new Error(`${name}: ${key} must be a number`);
      return [key, value] as const;
    });
    return Object.fromEntries(pairs);
  }
}

function numberOf(name: string, text: string): number {
  const number = Number(text);
  if (!Number.isFinite(number)) throw new Error(`${name}: "${text}" is not a number`);
  return number;
}

function isParameter(value: unknown): boolean {
  if (typeof value !== "object") return true;
  return value !== null && ("entity" in value || ("x" in value && "y" in value));
}
