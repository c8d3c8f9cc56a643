import assert from "node:assert/strict";
import { test } from "node:test";
import { commands, type CueNotice } from "@arbiter/client";
import { ending, Match } from "./harness/match.ts";
import { Stack } from "./harness/stack.ts";
import { Tap } from "./harness/tap.ts";
import { until } from "./harness/until.ts";

const stack = new Stack();

test("a cost of 30 from 100 shows 70, and goes back to 100 only if it is refused", async (t) => {
  const match = await Match.duel(t, stack);
  const ann = await match.join("ann");
  await ann.world.activate("red", "Bolt", { targets: ["nobody"] });
  assert.deepEqual(ann.shown("red.Mana"), [70, 100]);
  ann.world.activate("red", "Bolt", { targets: ["blue"] });
  await ann.catchUp();
  assert.deepEqual(ann.shown("red.Mana"), [70, 100, 70]);
});

test("a slide stands on a sprint that has no verdict yet", async (t) => {
  const match = await Match.duel(t, stack);
  const ann = await match.join("ann");
  const notices: CueNotice[] = [];
  ann.world.on("cue", (notice) => notices.push(notice));
  ann.world.activate("red", "Sprint");
  assert.equal(await ending(ann.world.activate("red", "Slide")), "completed");
  await match.advance(3);
  await ann.catchUp();
  assert.deepEqual(ann.shown("red.Mana"), [90, 85]);
  assert.deepEqual(ann.shown("red.Speed"), [900, 600]);
  assert.deepEqual(ann.cues, ["red added Sprint", "red executed Slide", "red removed Sprint"]);
  assert.equal(notices[0]?.id, notices[2]?.id);
});

test("a slide falls with its sprint, in one step", async (t) => {
  const match = await Match.duel(t, stack);
  const ann = await match.join("ann");
  ann.proxy.hold("down");
  await match.set("red", "Health", 0);
  const requests = [ann.world.activate("red", "Sprint"), ann.world.activate("red", "Slide")];
  ann.proxy.resume();
  assert.deepEqual(await Promise.all(requests.map(ending)), [
    "refused BLOCKED",
    "refused PARENT_REJECTED",
  ]);
  assert.deepEqual(ann.shown("red.Mana"), [90, 85, 100]);
  assert.deepEqual(ann.shown("red.Speed"), [900, 600]);
  assert.deepEqual(ann.cues, ["red added Sprint", "red executed Slide", "red removed Sprint"]);
});

test("a release falls with its press", async (t) => {
  const match = await Match.duel(t, stack);
  const ann = await match.join("ann");
  ann.proxy.hold("down");
  await match.set("red", "Health", 0);
  ann.world.press("red", "Input.Charge");
  const release = ann.world.release("red", "Input.Charge");
  ann.proxy.resume();
  assert.equal(await ending(release), "refused PARENT_REJECTED");
  assert.deepEqual(ann.shown("red.Mana"), [75, 100]);
});

test("a group with a part that cannot start predicts nothing", async (t) => {
  const ann = await (await Match.duel(t, stack)).join("ann");
  const sprint = commands.activate("red", "Sprint");
  assert.equal(await ending(ann.world.atomic([sprint, sprint])), "refused COOLDOWN");
  assert.deepEqual([ann.shown("red.Mana"), ann.cues], [[], []]);
});

test("a local ability plays with no connection", async (t) => {
  const ann = await (await Match.duel(t, stack)).join("ann");
  ann.proxy.cut();
  assert.equal(await ending(ann.world.activate("red", "Menu")), "completed");
  assert.deepEqual(ann.cues, ["red executed Menu"]);
});

test("a grant's handle is predicted, and prediction can be turned off", async (t) => {
  const ann = await (await Match.duel(t, stack)).join("ann");
  const sprint = ann.world.entities.get("red")?.grants.find((grant) => grant.ability === "Sprint");
  assert.ok(ann.world.activate("red", sprint?.handle ?? 0n).predicted);
  const slide = ann.world.activate("red", "Slide", { predict: false });
  assert.deepEqual(ann.shown("red.Mana"), [90]);
  await slide;
  assert.deepEqual(ann.cues, ["red added Sprint", "red executed Slide"]);
});

test("a forecast follows the attributes that it depends on, unasked", async (t) => {
  const match = await Match.duel(t, stack, { pack: "edge" });
  const tap = new Tap();
  const ann = await match.join("ann", 0, { WebSocket: tap.WebSocket });
  await match.set("red", "Price", 40);
  await until(() => tap.received.filter((text) => text.includes("getForecast")).length === 2);
  await ann.world.activate("red", "Buy");
  assert.deepEqual(ann.shown("red.Mana"), [60]);
  assert.deepEqual(ann.cues, ["red executed Shout"]);
});

test("a forecast follows an effect that changes casts", async (t) => {
  const match = await Match.duel(t, stack);
  const tap = new Tap();
  const ann = await match.join("ann", 0, { WebSocket: tap.WebSocket });
  const forecasts = () => tap.received.filter((text) => text.includes("getForecast")).length;
  await match.run({ apply: { effect: "Clarity", target: "red" } });
  await until(() => forecasts() === 2);
  const { abilities } = await ann.world.forecast("red");
  assert.equal(abilities.find(({ ability }) => ability === "Bolt")?.range, 1200);
  ann.world.activate("red", "Bolt", { targets: ["blue"] });
  assert.deepEqual(ann.shown("red.Mana"), [85]);
  await match.run({ remove: { effect: "Clarity", target: "red" } });
  await until(() => forecasts() === 3);
});

test("a cue at a body plays once, at its possessor", async (t) => {
  const match = await Match.duel(t, stack, { pack: "edge" });
  await match.spawn("body", "", { position: {} });
  await match.run({ possess: { entity: "blue", avatar: "body" } });
  const ann = await match.join("ann");
  const request = ann.world.activate("red", "Mark", { targets: ["body"] });
  assert.deepEqual(ann.cues, ["blue executed Mark"]);
  assert.equal(await ending(request), "completed");
  assert.deepEqual(ann.cues, ["blue executed Mark"]);
});

test("a lasting cue that an accepted command did not give is removed", async (t) => {
  const match = await Match.duel(t, stack, { pack: "edge" });
  const ann = await match.join("ann");
  ann.proxy.hold("down");
  await match.set("red", "Price", 11);
  const request = ann.world.activate("red", "Glow");
  assert.deepEqual(ann.cues, ["red added Aura"]);
  ann.proxy.resume();
  assert.equal(await ending(request), "completed");
  assert.deepEqual(ann.cues, ["red added Aura", "red removed Aura"]);
});

test("a confirmation opens a window in each run, and an event in none", async (t) => {
  const ann = await (await Match.duel(t, stack, { pack: "edge" })).join("ann");
  for (const mana of [93, 86]) {
    const ask = ann.world.activate("red", "Ask");
    ann.world.confirm("red");
    ann.world.confirm("red");
    assert.equal(ann.world.attribute("red", "Mana"), mana);
    await ask;
  }
  await ann.world.send("red", "Event.Wave");
  assert.deepEqual([ann.shown("red.Mana"), ann.shown("red.Waves")], [[93, 86], [1]]);
});

test("a listener may send a command, and all hear the changes in order", async (t) => {
  const ann = await (await Match.duel(t, stack)).join("ann");
  const heard: unknown[] = [];
  ann.world.on("tag", ({ name }) => {
    if (name === "State.Sprinting") ann.world.activate("red", "Slide");
  });
  ann.world.on("attribute", ({ name, after }) => name === "Mana" && heard.push(after?.current));
  await ann.world.activate("red", "Sprint");
  await ann.catchUp();
  assert.deepEqual(heard, [90, 85]);
  assert.deepEqual(ann.cues, ["red added Sprint", "red executed Slide"]);
});
