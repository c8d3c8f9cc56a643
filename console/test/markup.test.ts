import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Stack } from "../../clients/typescript/test/harness/stack.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack([], [join(import.meta.dirname, "packs/markup")]);
const chromium = new Chromium();

const WORLD = `<u>pit</u> #?&token=1%20/"é"`;
const ENTITY = `"><img src=x onerror=alert(1)>`;
const MOTTO = "</span><script>alert(1)</script> &amp; <a href='javascript:alert(1)'>x</a>";

test("names and text that hold markup stay text, everywhere that they show", async (t) => {
  const desk = await Desk.open(t, chromium, stack);
  const { page } = desk;
  const assertNoElements = async () => {
    assert.equal(await page.locator("body :is(u, script, [src=x], [href^=java])").count(), 0);
  };
  await desk.submit("Create", { "World ID": WORLD, Pack: "markup" });
  await desk.submit("Spawn", { "Entity ID": ENTITY, Archetype: "<u>Monk</u>", Position: "0, 0" });
  const modify = { entity: ENTITY, player: "<u>ann</u>", properties: { Motto: { text: MOTTO } } };
  await desk.command("JSON", { "Any command": JSON.stringify({ modify }) });
  await desk.command("Activate", { Ability: "<u>Pray</u>" });

  await assertShows(page.getByRole("banner"), WORLD);
  await assertShows(desk.panel("Entities"), `${ENTITY} <u>Monk</u>`);
  await assertShows(desk.panel("Entity"), `${ENTITY} <u>Monk</u> player <u>ann</u>`);
  await assertShows(desk.panel("Entity"), `<u>Blessed</u> from ${ENTITY}: add 1`);
  await assertShows(desk.panel("Properties"), MOTTO);
  await assertShows(desk.panel("Inventory"), "<u>Bag</u> closed 1 of 2 slots <u>Relic</u>");
  await assertShows(desk.entries(), `${ENTITY} starts <u>Pray</u>`);
  await assertShows(desk.entries(), `Motto = ${MOTTO}`);
  await assertShows(desk.panel("Explain"), `apply <u>Blessed</u> to ${ENTITY}`);
  await desk.command("Apply", { Effect: "<u>Cursed</u>" });
  await assertShows(desk.alert, "<u>Cursed</u>");
  await assertNoElements();

  await desk.panel("Abilities").getByRole("link").click();
  await assertShows(desk.panel("Pack"), '# <img src=x onerror="alert(1)"></div><script>');
  await assertNoElements();

  await page.getByRole("link", { name: "Worlds and packs" }).click();
  await assertShows(desk.panel("Worlds"), WORLD);
  await assertNoElements();
  await desk.panel("Worlds").getByRole("link").click();
  await assertShows(desk.panel("Entities"), ENTITY);
  await desk.press("Delete…");
  await assertShows(desk.dialog, `Delete the world “${WORLD}”?`);
  await assertNoElements();
});
