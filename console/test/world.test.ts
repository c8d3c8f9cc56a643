import assert from "node:assert/strict";
import { test } from "node:test";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { Stack } from "../../clients/typescript/test/harness/stack.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack();
const chromium = new Chromium();

test("the map shows positions, chooses an entity, and zooms", async (t) => {
  const match = await Match.duel(t, stack);
  await match.spawn("far", "", { archetype: "Mage", position: { x: 1000 } });
  await match.spawn("nowhere", "", { archetype: "Mage" });
  const desk = await Desk.open(t, chromium, stack, { world: match.id });
  const map = desk.panel("Map");
  await map.getByRole("img", { name: "3 entities in view" }).click();
  await assertShows(desk.panel("Entity"), /blue Mage team 2 .*at \(500, 0\)/);

  await match.run({ move: { positions: { blue: { x: 1000 }, far: { x: 500 } } } });
  await assertShows(desk.panel("Entity"), "at (1000, 0)");
  await map.getByRole("img").click();
  await assertShows(desk.panel("Entity"), "far Mage");

  await desk.page.mouse.wheel(0, -600);
  await map.getByRole("img", { name: "1 entities in view" }).waitFor();
  await desk.press("Fit");
  await map.getByRole("img", { name: "3 entities in view" }).waitFor();
});

test("the timeline keeps moves when asked, and holds still when frozen", async (t) => {
  const match = await Match.duel(t, stack);
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "red" });
  await match.run({ move: { positions: { red: { x: 1 } } } });
  await assertShows(desk.panel("Entity"), "at (1, 0)");
  await desk.page.getByLabel("Moves").check();
  await match.run({ move: { positions: { red: { x: 2 } } } });
  await assertShows(desk.entries(), "red moves to (2, 0)");
  assert.equal(await desk.entries().count(), 1);

  await desk.page.getByLabel("Freeze").check();
  await match.set("red", "Health", 42);
  await assertShows(desk.panel("Entity"), "Health 42 42");
  assert.equal(await desk.entries().count(), 1);
  await desk.page.getByLabel("Freeze").uncheck();
  await assertShows(desk.entries().first(), "red Health 100 → 42");
});

test("a world of 20,000 entities can be scrolled and searched", async (t) => {
  const match = await Match.create(t, stack, { pack: "duel" });
  for (let row = 0; row < 40; row++) {
    const commands = Array.from({ length: 500 }, (_, x) => ({
      spawn: { entity: `mage-${row * 500 + x + 1}`, archetype: "Mage", position: { x, y: row } },
    }));
    await match.run({ atomic: { commands } });
  }
  const desk = await Desk.open(t, chromium, stack, { world: match.id });
  const entities = desk.panel("Entities");
  await assertShows(entities, /20,000 .* mage-1 Mage mage-2 Mage/);
  await desk.panel("Map").getByRole("img", { name: "20000 entities in view" }).waitFor();
  assert.ok((await entities.getByRole("listitem").count()) < 100);
  await entities.locator(".scroll").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await assertShows(entities, /mage-20000 Mage$/);

  await entities.getByRole("searchbox").fill("state.dead");
  await assertShows(entities, "No entity matches");
  await match.set("mage-12345", "Health", 0);
  await assertShows(entities, /1 of 20,000 .* mage-12345 Mage$/);
  await entities.getByRole("link").click();
  await assertShows(desk.panel("Entity"), "Health 0 0");
});

test("a cut connection is shown and mended, with nothing missed", async (t) => {
  const match = await Match.duel(t, stack);
  const route = { world: match.id, entity: "red" };
  const { desk, proxy } = await Desk.openBehindProxy(t, chromium, stack, route);
  proxy.cut();
  await assertShows(desk.status, "Not live");
  await assertShows(desk.notice, "not live: reconnecting");
  await desk.command("Set", { Attribute: "Mana", Base: "1" });
  await assertShows(desk.alert, "nothing was sent");
  await match.set("red", "Health", 42);
  proxy.resume();
  await assertShows(desk.status, /^Live$/);
  await assertShows(desk.entries(), "red Health 100 → 42");
  assert.ok(await match.holds("red.Mana == 100"));
});

test("a deleted world's page has no controls, and shows nothing of a new one with its ID", async (t) => {
  const match = await Match.duel(t, stack);
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "red" });
  await assertShows(desk.panel("Abilities"), "Sprint ready");
  await match.admin.call("deleteWorld", { world: match.id });
  await assertShows(desk.notice, "not live: the world was deleted");
  await match.admin.call("createWorld", { world: match.id, pack: "duel" });
  await match.spawn("red", "", { archetype: "Mage", attributes: { Health: 7 } });
  assert.equal(await desk.button(/Run|Step|New entity|Upgrade|Delete/).count(), 0);
  await assertShows(desk.panel("Abilities"), /Sprint Slide/);

  await desk.press(`Open “${match.id}” again`);
  await assertShows(desk.panel("Entity"), "Health 7 7");
  await assertShows(desk.status, /^Live$/);
});

test("a world that is replaced while the connection is cut is not taken for the old one", async (t) => {
  const match = await Match.duel(t, stack);
  const route = { world: match.id, entity: "red" };
  const { desk, proxy } = await Desk.openBehindProxy(t, chromium, stack, route);
  proxy.cut();
  await match.admin.call("deleteWorld", { world: match.id });
  await match.admin.call("createWorld", { world: match.id, pack: "duel" });
  await match.spawn("red", "", { archetype: "Mage" });
  proxy.resume();
  await assertShows(desk.notice, "not live: the world was deleted");
  assert.equal(await desk.button(/Run|Step|New entity|Upgrade|Delete/).count(), 0);
});
