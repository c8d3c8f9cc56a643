// Taps one key at random under latency, jitter and cuts.
import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import type { Backend } from "./backends.ts";

import type { Driver } from "./driver.ts";
import { seeded } from "./seeded.ts";
import { Stage } from "./stage.ts";

const TICKS = 150;
const TICK_MS = 30;
const COOLDOWN = "cooldown(Tap)";

/** An odd seed has a manual clock, on which no prediction can be wrong. */
export async function tap(t: TestContext, backend: Backend, seed: number): Promise<void> {
  const [random, jitter] = [seeded(seed), seeded(-seed)];
  const isRealTime = seed % 2 === 0;
  const latency = { roundTripMs: 50 + random() * 350, jitterMs: () => jitter() * 40 };
  const stage = await Stage.set(t, backend, { real_time: isRealTime }, latency);
  const { driver } = stage.link;
  let hasCut = false;
  for (let tick = 0; tick < TICKS; tick++) {
    await driver.tell("countdown", COOLDOWN);
    if (random() < 0.25) await driver.send("tap", { activate: { entity: "red", ability: "Tap" } });
    if (!isRealTime && random() < 0.07) await stage.run({ advance: { by: "0.5s" } });
    if (seed > 2 && random() < 0.015) {
      hasCut = true;
      await stage.link.network("cut");
      await stage.link.network("resume");
    }
    await setTimeout(TICK_MS);
  }
  await driver.catchUp("red");

  const casts = driver.shown("tap").filter((result) => result === "completed").length;
  const mana = [100, ...driver.shown("red.Mana").map(Number)];
  const undone = mana.filter((value, at) => value > (mana[at - 1] ?? Infinity)).length;
  const cues = driver.shown("red.Cue.Tap").length;
  assert.ok(casts > 1 && (await stage.holds(`red.Mana == ${100 - casts}`)), `${casts} casts`);
  assert.equal(mana.at(-1), 100 - casts);
  // In real time, a press that jitter brings in too soon is rolled back, and its cue has played.
  if (!isRealTime) assert.equal(undone, 0, `a cost showed twice: ${mana.join()}`);
  // A snapshot after a cut has no cues.
  assert.ok(
    hasCut ? cues <= casts + undone : cues === casts + undone,
    `${cues} cues for ${casts} casts and ${undone} rollbacks`,
  );
  assertSteady(driver);
}

function assertSteady({ lines }: Driver): void {
  let [leftUs, samples] = [Infinity, 0];
  for (const [subject, value] of lines) {
    if (subject === `red.${COOLDOWN}`) leftUs = Infinity;
    if (subject !== "countdown") continue;
    // Clients round to whole microseconds.
    assert.ok(Number(value) <= leftUs + 2, `a countdown went back from ${leftUs} to ${value}`);
    [leftUs, samples] = [Number(value), samples + 1];
  }
  assert.ok(samples > 0);
}
