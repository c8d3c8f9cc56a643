// Takes the manual's screenshots, from a short fight in the arena.
import { join } from "node:path";
import { test } from "node:test";
import { assertShows, Chromium } from "../../../console/test/harness/chromium.ts";
import { Desk } from "../../../console/test/harness/desk.ts";
import "../../../console/test/harness/support-screenshot.ts";
import { Arena, seatOf, setLatency } from "./arena.ts";

const chromium = new Chromium();
const pathOf = (name: string) => join(import.meta.dirname, `../../../docs/images/${name}.png`);

test("screenshots", async (t) => {
  const [page, desk] = [await chromium.newPage(t), new Desk(await chromium.newPage(t))];
  const arena = await Arena.start(t);
  await page.setViewportSize({ width: 1280, height: 740 });
  await desk.page.goto(arena.consoleUrl);
  await desk.panel("Timeline").waitFor();
  await page.goto(arena.url);
  await setLatency(page, "blue", 40);
  const [red, blue] = [seatOf(page, "red"), seatOf(page, "blue")];

  await page.keyboard.press("Digit1");
  await assertShows(red, "rolled back");
  await arena.walk(page, "ArrowLeft", "distance(red, blue) < 330");
  for (const bolts of [1, 2, 3]) {
    await assertShows(blue, "Cooldowns Tags");
    await page.keyboard.press("Digit7");
    await assertShows(blue, new RegExp(`(Bolt confirmed ?){${bolts}}`));
  }
  await page.keyboard.press("Digit1");
  await assertShows(red, "Bolt confirmed");
  await setLatency(page, "red", 800);
  await page.keyboard.press("Digit3");
  await page.keyboard.down("KeyW");
  await assertShows(red, /Position 130, 2[0-3]\d/);
  await page.keyboard.up("KeyW");
  await page.screenshot({ path: pathOf("arena") });

  await assertShows(desk.panel("Tags"), "State.Sprinting");
  await desk.submit("Pause", {});
  await desk.page.getByLabel("Filter events").fill("starts");
  await desk.entries("blue starts Bolt").first().click();
  await desk.page.getByLabel("Span of the chart").selectOption("10 s");
  await assertShows(desk.panel("Explain"), "apply BoltHit");
  await desk.page.screenshot({ path: pathOf("console") });
});
