import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Clock } from "@arbiter/client";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { REPOSITORY, Stack } from "../../clients/typescript/test/harness/stack.ts";
import { until } from "../../clients/typescript/test/harness/until.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack([
  ...["--pack", join(REPOSITORY, "examples/web_arena/pack")],
  ...["--pack", join(import.meta.dirname, "packs/turns")],
]);
const chromium = new Chromium();

test("activating shows modifiers, tags, time bars and a cooldown, which stepping runs down", async (t) => {
  const match = await Match.duel(t, stack);
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "red" });
  const { page } = desk;
  const attributes = page.getByRole("table", { name: "Attributes" });
  await assertShows(desk.panel("Abilities"), /Sprint ready Slide missing tags/);

  await desk.command("Activate", { Ability: "Sprint" });
  await assertShows(attributes, /Mana 90 90 Speed 600 900 Sprinting from red: multiply 1\.5/);
  await assertShows(desk.panel("Tags"), "Cooldown.Sprint State.Sprinting");
  await assertShows(desk.panel("Effects"), /Mortal inhibited no end .*Sprinting 3\.0 s/);
  await assertShows(desk.panel("Abilities"), /Sprint cooldown 8\.0 s Slide ready/);

  await page.getByLabel("Length of a step").selectOption("1 s");
  await desk.submit("Step", {});
  await desk.submit("Step", {});
  await assertShows(desk.panel("Abilities"), "Sprint cooldown 6.0 s");
  const share = async (name: string) =>
    Number(await page.getByRole("progressbar", { name, exact: true }).getAttribute("value"));
  assert.equal(await share("Cooldown of Sprint"), 0.75);
  assert.equal((await share("Time left of Sprinting")).toFixed(2), "0.33");

  await desk.submit("Step", {});
  await assertShows(attributes, /Speed 600 600$/);
});

test("applying stacks an effect, and the chart follows any attribute", async (t) => {
  const match = await Match.create(t, stack, { pack: "pack" });
  await match.spawn("red", "", { archetype: "Fighter" });
  await match.spawn("blue", "", { archetype: "Fighter" });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "red" });
  await desk.command("Apply", { Effect: "Burning", Source: "blue" });
  await desk.command("Apply", {});
  await assertShows(desk.panel("Effects"), "Burning ×2 from blue 4.0 s");
  await match.advance(1);
  await match.set("red", "Power", 40);
  await match.advance(1);
  await match.set("red", "Power", 25);
  const chart = desk.panel("Chart");
  await assertShows(chart, "Health least 96, most 100");
  await desk.press("Power");
  await assertShows(chart, "Power least 18, most 40");
  const plot = chart.locator(".u-over");
  const { width = 0 } = (await plot.boundingBox()) ?? {};
  await plot.hover({ position: { x: width * 0.75, y: 20 } });
  await assertShows(chart, /Power 40 at 0:01\./);

  await desk.command("Apply", { Values: "20" });
  await assertShows(desk.alert, "values: write names and values");
});

test("giving fills the inventory, and says what did not fit", async (t) => {
  const match = await Match.create(t, stack, { pack: "loot" });
  await match.spawn("ann", "ann", { archetype: "Adventurer" });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  await desk.command("Give", { Item: "Potion", Count: "7" });
  await assertShows(
    desk.panel("Inventory"),
    "Bag 2 of 6 slots, weight 3.5 of 20 Potion ×5 Potion ×2",
  );
  await desk.command("Give", { Item: "Sword", Count: "2", Container: "Hand" });
  await assertShows(desk.alert, "1 did not fit");
  await assertShows(desk.panel("Inventory"), "Hand 1 of 1 slots Sword · durability 2");
  await assertShows(desk.panel("Abilities"), "Slash ready");

  await desk.command("JSON", { "Any command": '{"despawn": {"entity": "ann"}}' });
  await assertShows(desk.panel("Entity"), "“ann” is not in the world");
});

test("a real-time world pauses, steps and resumes", async (t) => {
  const match = await Match.duel(t, stack, { clock: Clock.REAL_TIME });
  const desk = await Desk.open(t, chromium, stack, { world: match.id });
  const read = async () => (await match.admin.call("getWorld", { world: match.id })).world;
  await desk.submit("Pause", {});
  await assertShows(desk.page.locator(".toolbar"), "Paused");
  const before = await read();
  assert.ok(before?.pace?.paused);

  await desk.submit("Step", {});
  const after = await read();
  assert.ok(after?.pace?.paused && after.timeUs > before.timeUs);
  await desk.press("Resume");
  await until(async () => !(await read())?.pace?.paused);
});

test("a named clock has a button, and its effects count in its steps", async (t) => {
  const match = await Match.create(t, stack, { pack: "turns" });
  await match.spawn("ann", "", { effects: ["Weak"] });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  await assertShows(desk.panel("Effects"), "Weak 3 × Turn");
  await desk.press("Next Turn");
  await assertShows(desk.panel("Effects"), "Weak 2 × Turn");
});
