import type { Position, Shape } from "@arbiter/client";
import { Shape_Kind, type Value } from "@arbiter/client/api";

export const US_PER_SECOND = 1e6;

/** To six digits, as in a trace, but with all those before the point. */
export function formatNumber(value: number): string {
  return String(Math.abs(value) >= 1e6 ? Math.round(value) : Number(value.toPrecision(6)));
}

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

/** A world's time, as in `1:05.250` or `26:01:05.250`. */
export function formatTime(timeUs: number | bigint): string {
  const ms = Math.floor(Number(timeUs) / 1000);
  const [hours, minutes] = [Math.floor(ms / 3_600_000), Math.floor(ms / 60_000) % 60];
  const seconds = ((ms % 60_000) / 1000).toFixed(3).padStart(6, "0");
  if (hours === 0) return `${minutes}:${seconds}`;
  return `${hours}:${String(minutes).padStart(2, "0")}:${seconds}`;
}

export function formatDuration(us: number): string {
  const seconds = us / US_PER_SECOND;
  if (seconds < 120) return `${seconds.toFixed(1)} s`;
  return seconds < 7200 ? `${(seconds / 60).toFixed(1)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function formatPoint({ x, y, z }: Position): string {
  return `(${(z === 0 ? [x, y] : [x, y, z]).map(formatNumber).join(", ")})`;
}

export function formatShape({ kind, length, width, height }: Shape): string {
  const sizes = [length, width, height].filter((size, at) => at === 0 || size > 0);
  return `${wordsOf(Shape_Kind, kind)}(${sizes.map(formatNumber).join(", ")})`;
}

export function formatValue(value: Value | undefined): string {
  const kind = value?.kind;
  switch (kind?.case) {
    case "number":
      return formatNumber(kind.value);
    case "point":
      return formatPoint(kind.value);
    case "entities":
      return `[${kind.value.ids.join(", ")}]`;
    case "spec":
      return `spec(${kind.value.effect})`;
    case "error":
      return `error: ${kind.value}`;
    case "list":
      return `[${kind.value.values.map(formatValue).join(", ")}]`;
    case "map":
      return `{${kind.value.entries.map((each) => `${formatValue(each.key)}: ${formatValue(each.value)}`).join(", ")}}`;
    case "shape":
      return formatShape(kind.value);
    case "activeEffect":
      return `effect ${String(kind.value.handle)} on ${kind.value.entity}`;
    case "cast":
      return `${kind.value.ability} by ${kind.value.caster}`;
    default:
      return String(kind?.value ?? "nothing");
  }
}

/** Enough of a pack's or a request's ID to tell it from the others on a page. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** As in `1 world` and `1,500 worlds`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** An enum's name in words: `MISSING_TAGS` is `missing tags`. */
export function wordsOf(names: Record<number, string>, value: number): string {
  return (names[value] ?? "unknown").toLowerCase().replaceAll("_", " ");
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Alphabetical, with `orc-2` before `orc-10`. */
export const byName = new Intl.Collator("en", { numeric: true }).compare;

export function sortedEntries<T>(record: Record<string, T>): [string, T][] {
  return Object.entries(record).sort(([a], [b]) => byName(a, b));
}
