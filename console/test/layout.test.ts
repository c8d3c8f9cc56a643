import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { REPOSITORY, Stack } from "../../clients/typescript/test/harness/stack.ts";
import { until } from "../../clients/typescript/test/harness/until.ts";
import { hrefOf } from "../src/route.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack(
  [],
  [join(REPOSITORY, "examples/duel"), join(REPOSITORY, "examples/realm")],
);
const chromium = new Chromium();

test("a keyboard passes a long list in one stop, and moves within it by the arrows", async (t) => {
  const match = await Match.create(t, stack, { pack: "duel" });
  const spawns = Array.from({ length: 300 }, (_, x) => ({
    spawn: { entity: `mage-${x + 1}`, archetype: "Mage", position: { x } },
  }));
  await match.run({ atomic: { commands: spawns } });
  const desk = await Desk.open(t, chromium, stack, { world: match.id });
  const focused = desk.page.locator(":focus");
  const press = async (...keys: string[]) => {
    for (const key of keys) await desk.page.keyboard.press(key);
  };
  await desk.panel("Entities").getByRole("searchbox").focus();
  await press("Tab", "ArrowDown");
  await assertShows(focused, /^mage-2 /);
  await press("End");
  await assertShows(focused, /^mage-300 /);
  await press("ArrowUp", "Enter");
  await assertShows(desk.panel("Entity"), "mage-299");

  await press("Tab");
  assert.equal(await focused.getAttribute("aria-label"), "300 entities in view");
  await press("+");
  await until(async () => (await focused.getAttribute("aria-label")) !== "300 entities in view");

  await desk.page.getByRole("tab", { name: "Activate" }).focus();
  await press("ArrowRight");
  await desk.page.getByLabel("Effect", { exact: true }).waitFor();
  await press("Tab");
  await desk.page.keyboard.type("Sprinting");
  await press("Enter");
  await assertShows(desk.panel("Tags"), "State.Sprinting");

  await desk.button("Delete…").focus();
  await press("Enter");
  await assertShows(focused, "Close");
  await press("Escape");
  await assertShows(focused, "Delete…");
});

/** What sticks out of the window, or is cut off in a heading's row, or lies on another panel. */
function faultsOfLayout(): string[] {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  for (const row of document.querySelectorAll(
    ".masthead, .masthead nav, .toolbar, header, dialog",
  )) {
    if (row.scrollWidth > row.clientWidth) faults.push(row.textContent);
  }
  const panels = [...document.querySelectorAll(".panel:not([inert] *)")];
  for (const [at, panel] of panels.entries()) {
    const a = panel.getBoundingClientRect();
    if (a.height < 60 || a.right > innerWidth) faults.push(`${panel.ariaLabel}`);
    for (const other of panels.slice(0, at)) {
      const b = other.getBoundingClientRect();
      const overlaps = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      if (overlaps) faults.push(`${panel.ariaLabel} on ${other.ariaLabel}`);
    }
  }
  return faults;
}

for (const width of [1280, 390]) {
  test(`every page fits a window of ${width} px`, async (t) => {
    const match = await Match.duel(t, stack);
    const desk = await Desk.open(t, chromium, stack);
    const { page } = desk;
    await page.setViewportSize({ width, height: 800 });
    const assertFits = async (name: string, text: string) => {
      await assertShows(desk.panel(name), text);
      assert.deepEqual(await page.evaluate(faultsOfLayout), []);
    };
    await assertFits("Packs", "realm");
    await desk.panel("Packs").getByRole("link", { name: "realm" }).click();
    await page.getByRole("link", { name: "Gear", exact: true }).click();
    await assertFits("Pack", "300 rows");

    await page.goto(page.url().replace(/#.*/, hrefOf({ world: match.id, entity: "red" })));
    await desk.command("Activate", { Ability: "Sprint" });
    await assertFits("Explain", "apply Sprinting");
    await desk.panel("Explain").getByRole("link", { name: "pack.yaml" }).first().click();
    await assertFits("Pack", "Sprint:");
    await desk.press("Upgrade…");
    await desk.submit("Review", { "To the pack": "realm" });
    await assertFits("Differences", "removed");
  });
}
