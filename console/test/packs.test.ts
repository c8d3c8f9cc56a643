import { join } from "node:path";
import { test } from "node:test";
import { REPOSITORY, Stack } from "../../clients/typescript/test/harness/stack.ts";
import { until } from "../../clients/typescript/test/harness/until.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack(
  [],
  [join(REPOSITORY, "examples/realm"), join(import.meta.dirname, "packs/kinds")],
);
const chromium = new Chromium();

function markedLine(desk: Desk) {
  return desk.panel("Pack").locator("div[aria-current=true]");
}

test("the search finds any name, with attributes and what was imported", async (t) => {
  const desk = await Desk.open(t, chromium, stack);
  await desk.panel("Packs").getByRole("link", { name: "kinds" }).click();
  const contents = desk.page.getByRole("navigation", { name: "Contents" });
  for (const [query, found, line] of [
    ["channel", "ABILITIES Channel", /^Channel:/],
    ["gold", "ATTRIBUTES Gold", /Gold: 0/],
    ["imported frost", "TAGS Imported.Frost", /^Imported\.Frost$/],
    ["growth", "CURVES Growth", /^Growth,10,20$/],
  ] as const) {
    await desk.page.getByLabel("Search the pack").fill(query);
    await assertShows(contents, new RegExp(`^${found}$`));
    await contents.getByRole("link").click();
    await assertShows(markedLine(desk), line);
  }
});

test("a table can be sorted and filtered, and a row leads to its line", async (t) => {
  const desk = await Desk.open(t, chromium, stack, { pack: "kinds" });
  await desk.panel("Pack").getByRole("link", { name: "Wares", exact: true }).click();
  const table = desk.page.getByRole("table", { name: "Wares" });
  await assertShows(table, "Name Price Ring 250 line 2 Gem 0.5 line 3 Dust 0.25 line 4");
  await desk.press("Price");
  await assertShows(table, /Dust .* Gem .* Ring/);
  await desk.press("Price");
  await assertShows(table, /Ring .* Gem .* Dust/);
  await desk.page.getByLabel("Filter rows").fill("gem");
  await assertShows(desk.panel("Pack"), "1 of 3 rows");
  await table.getByRole("link").click();
  await assertShows(markedLine(desk), /^Gem,0\.5$/);
});

test("a long table and a workbook's sheet can be read whole", async (t) => {
  const desk = await Desk.open(t, chromium, stack, { pack: "realm", table: "Gear" });
  await assertShows(desk.panel("Pack"), "These are the first 200 of 300");
  await desk.press("Show more");
  await until(async () => (await desk.page.locator("tbody tr").count()) === 300);
  await desk.panel("Pack").getByRole("link", { name: "Classes", exact: true }).click();
  const classes = desk.page.getByRole("table", { name: "Classes" });
  const row = classes.getByRole("row").filter({ hasText: "Warrior" });
  await row.getByRole("link").click();
  await assertShows(markedLine(desk), "Warrior");
});
