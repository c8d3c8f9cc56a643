import assert from "node:assert/strict";
import { test } from "node:test";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { Proxy } from "../../clients/typescript/test/harness/proxy.ts";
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

test("a newer version of the pack is offered, unless it would lose state", async (t) => {
  const { admin } = await Match.duel(t, stack);
  const publish = (attributes: string) => {
    const text = `attribute_sets: {Life: {${attributes}}}`;
    return admin.call("publishPack", { name: "patched", files: [{ path: "pack.yaml", text }] });
  };
  await publish("Health: 5");
  const match = await Match.create(t, stack, { pack: "patched" });
  await match.spawn("ann", "", { attributeSets: ["Life"] });
  await match.set("ann", "Health", 3);
  await publish("Mana: 7");
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  await desk.press("Upgrade to the latest patched");
  await assertShows(desk.alert, /It would lose state: .*Health/);

  await publish("Health: 5, Mana: 7");
  await desk.alert.waitFor({ state: "detached" });
  desk.page.on("dialog", (dialog) => void dialog.accept());
  await desk.press("Upgrade to the latest patched");
  await assertShows(desk.panel("Entity"), "Health 3 3 Mana 7 7");
  await desk.page.getByRole("link", { name: "Pack patched" }).click();
  await assertShows(desk.panel("Pack"), "Health: 5, Mana: 7");
});

test("a cut connection is shown and mended, with nothing missed", async (t) => {
  const match = await Match.duel(t, stack);
  const proxy = new Proxy(stack, 0);
  t.after(() => proxy.close());
  const url = (await proxy.listen()).replace("ws", "http");
  const behindProxy = { url, token: stack.token.bind(stack) };
  const desk = await Desk.open(t, chromium, behindProxy, { world: match.id, entity: "red" });
  await desk.page.evaluate(() => document.fonts.ready);

  proxy.cut();
  await assertShows(desk.page.getByRole("status"), "Reconnecting");
  await match.set("red", "Health", 42);
  proxy.resume();
  await assertShows(desk.page.getByRole("status"), "Connected");
  await assertShows(desk.entries(), "red Health 100 → 42");

  await match.admin.call("deleteWorld", { world: match.id });
  await assertShows(desk.alert, "This is no longer live: the world was deleted");
});
