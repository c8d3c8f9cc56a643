// Plays one session. README.md has their form.
import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@bufbuild/protobuf";
import { until } from "../../clients/typescript/test/harness/until.ts";
import type { Backend, Fault } from "./backends.ts";
import { Stage } from "./stage.ts";

type Shown = Record<string, (string | number)[]>;

interface Step {
  send?: Record<string, JsonObject>;
  server?: JsonObject;
  world?: string;
  network?: Fault;
  until?: Shown;
  holds?: string;
  tables?: string;
  outlast?: boolean;
}

export interface Session {
  real_time?: boolean;
  follows?: boolean;
  steps: Step[];
  shows: Shown;
}

export async function play(t: TestContext, backend: Backend, written: Session): Promise<void> {
  const stage = await Stage.set(t, backend, written);
  const { world, entity } = stage;
  const { driver } = stage.link;
  const text = JSON.stringify(written)
    .replaceAll("$red", entity)
    .replaceAll("$here", world)
    .replaceAll("$there", `${world}b`);
  const { steps, shows, follows } = JSON.parse(text) as Session;
  try {
    for (const step of steps) await take(step, stage);
    await driver.catchUp(entity);
  } catch (cause) {
    throw new Error(`it had shown ${JSON.stringify(driver.lines)}`, { cause });
  }
  // Only the C++ client announces the entities of a world that it joins or leaves.
  const lines = driver.lines.filter(
    ([subject, value]) => subject !== "tables" && !(follows && /^(appeared|gone)$/.test(value)),
  );
  assert.deepEqual(
    Object.fromEntries(lines.map(([subject]) => [subject, driver.shown(subject)])),
    asText(shows),
  );
}

function asText(shown: Shown): Record<string, string[]> {
  return Object.fromEntries(
    Object.entries(shown).map(([subject, values]) => [subject, values.map(String)]),
  );
}

async function take(step: Step, stage: Stage): Promise<void> {
  const { send, server, world, network, holds, tables } = step;
  const { driver } = stage.link;
  for (const [name, command] of Object.entries(send ?? {})) await driver.send(name, command);
  if (server) await stage.run(server, world);
  if (network) await stage.link.network(network);
  for (const [subject, values] of Object.entries(asText(step.until ?? {}))) {
    await until(() => isDeepStrictEqual(driver.shown(subject), values));
  }
  if (holds) await until(() => stage.holds(holds));
  if (tables)
    await until(async () =>
      driver.tell("tables").then(() => driver.shown("tables").at(-1)?.includes(tables)),
    );
  if (step.outlast) await outlast(stage);
}

// A world forgets only as it commits, and the first marker goes after all that came before it.
async function outlast(stage: Stage): Promise<void> {
  const mark = (base: number) => stage.run({ set: { entity: "blue", attribute: "Mana", base } });
  const getRequest = { world: stage.world, requestId: await mark(0) };
  for (let base = 1; (await stage.link.call({ getRequest })).case !== "error"; base++) {
    await setTimeout(500);
    await mark(base);
  }
}
