import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { REPOSITORY, Stack } from "../../clients/typescript/test/harness/stack.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack(
  [],
  [join(REPOSITORY, "examples/loot"), join(import.meta.dirname, "packs/kinds")],
);
const chromium = new Chromium();

async function withMage(t: TestContext) {
  const match = await Match.create(t, stack, { pack: "kinds" });
  await match.spawn("ann", "", { archetype: "Mage" });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  return { match, desk, title: desk.entries().first().locator("strong") };
}

test("a set value and a tick have titles that say so", async (t) => {
  const { match, title } = await withMage(t);
  await match.set("ann", "Health", 50);
  await assertShows(title, /^ann Health 100 → 50$/);
  await match.run({ apply: { target: "ann", effect: "Burn" } });
  await assertShows(title, /^apply Burn to ann/);
  await match.advance(1);
  await assertShows(title, /^Burn ticks on ann$/);
});

test("equipping has a form, and a title", async (t) => {
  const match = await Match.create(t, stack, { pack: "loot" });
  await match.spawn("ann", "ann", { archetype: "Adventurer", items: [{ item: "Sword" }] });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  await desk.command("Equip", { Item: "Sword", Into: "Hand" });
  await assertShows(desk.entries().first(), "ann equips Sword in Hand");
  await assertShows(desk.panel("Abilities"), "Slash");
  await desk.command("Equip", { Into: "Bag" });
  await assertShows(desk.entries().first(), "ann unequips Sword from Hand");
});

test("a transfer that fails says why, and an arrival does not stay running", async (t) => {
  const { match, desk } = await withMage(t);
  await desk.page.getByLabel("Trace").uncheck();
  await desk.command("Transfer", { "To world": "nowhere" });
  await assertShows(desk.panel("Explain"), /Your command failed .*"nowhere" does not exist/);
  await assertShows(desk.entries().first(), "ann leaves for nowhere failed");

  const other = await Match.create(t, stack, { pack: "kinds" });
  await desk.command("Transfer", { "To world": other.id });
  await assertShows(desk.entries().first(), `ann leaves for ${other.id} completed`);
  await other.run({ transfer: { entity: "ann", to: match.id } });
  await assertShows(desk.entries().first(), /ann enters the world as Mage (ended|completed)/);
});

test("a cast whose end was missed in a restart ends, and one that goes on does not", async (t) => {
  const match = await Match.create(t, stack, { pack: "kinds" });
  for (const id of ["ann", "bob"]) await match.spawn(id, "", { archetype: "Mage" });
  const { desk, proxy } = await Desk.openBehindProxy(t, chromium, stack, { world: match.id });
  for (const entity of ["ann", "bob"])
    await match.run({ activate: { entity, ability: "Channel" } });
  await assertShows(desk.entries(), /bob starts Channel running .*ann starts Channel running/);

  proxy.cut();
  await match.run({ cancel: { entity: "ann" } });
  await stack.stop();
  await stack.start();
  proxy.resume();
  await assertShows(desk.panel("Timeline"), "were missed");
  await assertShows(desk.entries("ann starts Channel"), /Channel (cancelled|ended)/);
  await assertShows(desk.entries("bob starts Channel"), "Channel running");
});
