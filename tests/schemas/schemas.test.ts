import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Ajv } from "ajv";
import { parse } from "yaml";

const REPOSITORY = join(import.meta.dirname, "../..");

function schemaOf(kind: string): object {
  return JSON.parse(execFileSync("arbiter", ["schema", kind], { encoding: "utf8" })) as object;
}

const ajv = new Ajv({ allowUnionTypes: true, keywords: ["enumDescriptions"] });
const pack = ajv.compile(schemaOf("pack"));
const scenario = ajv.compile(schemaOf("scenario"));

test("every pack and scenario of the project fits its schema", () => {
  const files = globSync(["examples/**/*.yaml", "tests/scenarios/**/*.yaml"], { cwd: REPOSITORY });
  assert.ok(files.length > 50);
  for (const file of files) {
    const fits = file.endsWith(".test.yaml") ? scenario : pack;
    const text = readFileSync(join(REPOSITORY, file), "utf8");
    assert.ok(fits(parse(text, { merge: true })), `${file}: ${ajv.errorsText(fits.errors)}`);
  }
});

test("a wrong key, value or shape does not", () => {
  for (const text of [
    "effect: {}",
    "effects: {Burn: {duraton: 3s}}",
    "effects: {Burn: {stacking: {by: sorce}}}",
    "effects: {Burn: {modifiers: [{attribute: Health}]}}",
    "abilities: {Zap: {steps: [comit]}}",
    "abilities: {Zap: {retrigger: 1}}",
    "tags: State.Dead",
  ]) {
    assert.equal(pack(parse(text)), false, text);
  }
  assert.equal(scenario(parse("cases: {one: [activate: {ability: Zap}]}")), false);
});

test("every key says what it means", () => {
  interface Schema {
    properties?: Record<string, { description?: string }>;
  }
  let keys = 0;
  JSON.stringify(schemaOf("scenario"), (_, part: Schema | null) => {
    if (part !== null && typeof part === "object" && "type" in part && part.type === "object") {
      for (const [key, { description }] of Object.entries(part.properties ?? {})) {
        assert.match(description ?? "", /^\S.*\.$/, key);
        keys++;
      }
    }
    return part;
  });
  assert.ok(keys > 500);
});
