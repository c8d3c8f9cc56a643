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
  ...["--pack", join(import.meta.dirname, "packs/kinds")],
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

test("a space is refused as a number, and at the end of an ID", async (t) => {
  const match = await Match.duel(t, stack);
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "red" });
  await desk.command("Set", { Attribute: "Health", Base: " " });
  await assertShows(desk.alert, 'base: " " is not a number');
  assert.ok(await match.holds("red.Health == 100"));

  await desk.press("New entity");
  await desk.submit("Spawn", { "Entity ID": "red ", Archetype: "Mage" });
  await assertShows(desk.alert, 'entity: "red " starts or ends with a space');
  await desk.page.getByRole("link", { name: "Worlds and packs" }).click();
  await desk.submit("Create", { "World ID": `${match.id}\u00a0`, Pack: "duel" });
  await assertShows(desk.alert, "starts or ends with a space");
  const { worlds } = await match.admin.call("listWorlds", { prefix: `${match.id}\u00a0` });
  assert.deepEqual(worlds, []);
});

test("readiness follows a move, and the passing of time", async (t) => {
  const match = await Match.create(t, stack, { pack: "kinds" });
  await match.spawn("ann", "", { archetype: "Mage", position: {} });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  await assertShows(desk.panel("Abilities"), "Scout requirements Rest requirements");
  await match.run({ move: { positions: { ann: { x: 20 } } } });
  await assertShows(desk.panel("Abilities"), "Scout ready Rest requirements");
  await match.advance(6);
  await assertShows(desk.panel("Abilities"), "Scout ready Rest ready");
});

test("an event has a form", async (t) => {
  const match = await Match.create(t, stack, { pack: "kinds" });
  await match.spawn("ann", "", { archetype: "Mage" });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  await desk.command("Event", { Event: "Event.Alarm", Amount: "12" });
  await assertShows(desk.panel("Entity"), "Gold 12 12");
});

test("a real-time world pauses, steps and resumes", async (t) => {
  const match = await Match.duel(t, stack, { clock: Clock.REAL_TIME });
  const desk = await Desk.open(t, chromium, stack, { world: match.id });
  const read = async () => (await match.admin.call("getWorld", { world: match.id })).world;
  await desk.submit("Pause", {});
  await assertShows(desk.toolbar, "Paused");
  const before = await read();
  assert.ok(before?.pace?.paused);

  await desk.submit("Step", {});
  await until(async () => {
    const after = await read();
    return after?.pace?.paused && after.timeUs > before.timeUs;
  });
  await desk.press("Resume");
  await until(async () => !(await read())?.pace?.paused);
});

test("a long step ends at Pause, and on leaving the page in any way", async (t) => {
  const match = await Match.duel(t, stack, { clock: Clock.REAL_TIME });
  // At this rate the step would last for hours, so only the console can have ended it.
  await match.run({ setClock: { paused: true, rate: 0.001 } });
  const isPaused = async () =>
    (await match.admin.call("getWorld", { world: match.id })).world?.pace?.paused;
  const endings: ((desk: Desk) => Promise<unknown>)[] = [
    (desk) => desk.press("Pause"),
    (desk) => desk.page.getByRole("link", { name: "Worlds and packs" }).click(),
    (desk) => desk.press("Sign out"),
    (desk) => desk.page.goto("about:blank"),
    // Playwright's own `close` would end the whole profile, as a crash does.
    async ({ page }) => (await page.context().newCDPSession(page)).send("Page.close"),
  ];
  for (const end of endings) {
    const desk = await Desk.open(t, chromium, stack, { world: match.id });
    await desk.page.getByLabel("Length of a step").selectOption("10 s");
    await desk.submit("Step", {});
    await assertShows(desk.toolbar, "Stepping");
    assert.equal(await isPaused(), false);
    await end(desk);
    await until(isPaused).catch(() => assert.fail(`it still runs after ${end.toString()}`));
  }
});

test("a manual clock steps exactly at any rate", async (t) => {
  const match = await Match.duel(t, stack);
  await match.run({ setClock: { rate: 0.3 } });
  const desk = await Desk.open(t, chromium, stack, { world: match.id });
  await desk.submit("Step", {});
  await assertShows(desk.toolbar, "0:00.250 Manual clock ×0.3");
  assert.ok(await match.holds("now == 0.25"));
});

test("a named clock has a button, and its effects count in its steps", async (t) => {
  const match = await Match.create(t, stack, { pack: "turns" });
  await match.spawn("ann", "", { effects: ["Weak"] });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  await assertShows(desk.panel("Effects"), "Weak 3 × Turn");
  await desk.press("Next Turn");
  await assertShows(desk.panel("Effects"), "Weak 2 × Turn");
  await assertShows(desk.entries(), "ann has Weak, 2 × Turn left");

  await match.spawn("bob", "", { effects: ["Weak"] });
  await desk.command("Turn", { Steps: "2" });
  await assertShows(desk.entries().first(), /^\S+ ann loses Weak \(expired\) completed/);
  assert.ok(await match.holds("size(bob.effects()) == 1"));
});
