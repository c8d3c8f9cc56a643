import { ValueSchema, type Value } from "@arbiter/client/api";
import { fromJson, type JsonValue } from "@bufbuild/protobuf";
import { parse } from "yaml";

/**
 * Reads a value in YAML: `5`, `true`, `some text`, `{x: 1, y: 2}`, `[a, b]`, `{map: {a: 1}}`, or any
 * other with its kind as in the API, such as `{entity: orc}` or `{shape: {kind: circle, length: 5}}`.
 */
export function parseValue(text: string): Value {
  return fromJson(ValueSchema, jsonOf(parse(text, { mapAsMap: true })));
}

/** Reads `stake: 5, rival: {entity: orc}`. */
export function parseValues(text: string): Record<string, Value> {
  const pairs = parse(`{${text}}`, { mapAsMap: true }) as Map<unknown, unknown>;
  return Object.fromEntries(
    [...pairs].map(([name, value]) => [String(name), fromJson(ValueSchema, jsonOf(value))]),
  );
}

function jsonOf(node: unknown): JsonValue {
  if (typeof node === "number") return { number: node };
  if (typeof node === "boolean") return { boolean: node };
  if (typeof node === "string") return { text: node };
  if (Array.isArray(node)) return { list: { values: node.map(jsonOf) } };
  if (!(node instanceof Map) || node.size === 0) throw new Error("a value is missing");
  if (node.has("x")) return { point: plain(node) };
  const [map, shape] = [node.get("map"), node.get("shape")] as unknown[];
  if (map instanceof Map) {
    const entries = [...map].map(([key, value]) => ({ key: jsonOf(key), value: jsonOf(value) }));
    return { map: { entries } };
  }
  if (shape instanceof Map) {
    return { shape: { ...plain(shape), kind: `KIND_${String(shape.get("kind")).toUpperCase()}` } };
  }
  return plain(node);
}

function plain(map: Map<unknown, unknown>): Record<string, JsonValue> {
  return Object.fromEntries(
    [...map].map(([key, value]) => [
      String(key),
      value instanceof Map ? plain(value) : (value as JsonValue),
    ]),
  );
}
