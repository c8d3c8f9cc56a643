import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { WebSocket } from "ws";
import { until } from "../../../clients/typescript/test/harness/until.ts";
import { assertShows, Chromium } from "../../../console/test/harness/chromium.ts";
import { Desk } from "../../../console/test/harness/desk.ts";
import { Arena, seatOf, setLatency } from "./arena.ts";

const chromium = new Chromium();

async function play(t: TestContext) {
  const page = await chromium.newPage(t);
  const arena = await Arena.start(t);
  await page.clock.install();
  await page.goto(arena.url);
  await setLatency(page, "red", 0);
  await setLatency(page, "blue", 0);
  return { arena, page, red: seatOf(page, "red"), blue: seatOf(page, "blue") };
}

/** With the world and the page's clock stopped, a command is on its way for as long as a test likes. */
async function freeze({ arena, page }: Awaited<ReturnType<typeof play>>): Promise<void> {
  await arena.run({ setClock: { paused: true } });
  await setLatency(page, "red", 1000);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
}

test("the pack passes its scenario", () => {
  const output = execFileSync("arbiter", ["test", join(import.meta.dirname, "../pack")]);
  assert.match(output.toString(), /4 passed/);
});

test("red walks into range and hits blue, and the console explains the hit", async (t) => {
  const { arena, page, red, blue } = await play(t);
  const desk = new Desk(await chromium.newPage(t));
  await desk.page.goto(arena.consoleUrl);
  await desk.panel("Timeline").waitFor();

  await arena.walk(page, "KeyD", "distance(red, blue) < 300");
  await assertShows(red, /Position (\d+, 300) \1 /);
  await page.keyboard.press("Digit1");
  await assertShows(red, "Bolt confirmed");
  await assertShows(blue, /Health (8\d) \1 /);

  await desk.entries("blue Health 100 → 85").click();
  await assertShows(desk.panel("Explain"), /apply BoltHit to blue.* = 15, with .*blue\.Armor = 20/);
});

test("a bolt that is out of range is predicted, and then rolled back", async (t) => {
  const game = await play(t);
  const { arena, page, red } = game;
  await freeze(game);
  await page.keyboard.press("Digit1");
  await page.clock.runFor(400);
  await assertShows(red, /Energy 80 100 .* Cooldowns Bolt Tags .*Bolt predicted/);

  await page.clock.resume();
  await assertShows(red, /Energy 100 100 .* Cooldowns Tags .*Bolt rolled back \(out of range\)/);
  assert.ok(await arena.holds("red.Energy == 100"));
});

test("a sprint that a bash overtakes is rolled back", async (t) => {
  const game = await play(t);
  const { arena, page, red, blue } = game;
  await arena.walk(page, "ArrowLeft", "blue.position.x == 20");
  await freeze(game);
  await page.keyboard.press("Digit3");
  await blue.getByRole("button", { name: "Bash" }).dispatchEvent("click");
  await page.clock.runFor(400);
  await until(() => arena.holds("red.has(State.Helpless.Stunned)"));
  await assertShows(red, /Speed 360 200 .*Sprint predicted/);

  await page.clock.resume();
  await assertShows(
    red,
    /Energy 100 100 Speed 0 0 .*Tags Stunned Stunned .*rolled back \(blocked\)/,
  );
  await assertShows(blue, "Bash confirmed");
});

test("a sprint that is accepted hands over to the server's state", async (t) => {
  const game = await play(t);
  await freeze(game);
  await game.page.keyboard.press("Digit3");
  await game.page.clock.runFor(400);
  await assertShows(game.red, "Energy 85 100 Speed 360 200");
  assert.ok(await game.arena.holds("red.Speed == 200"));
  await game.page.clock.resume();
  await assertShows(game.red, /Energy 85 85 Speed 360 360 .*Sprint confirmed/);
});

test("the game server reports an overlap with the shrine, which gives a potion", async (t) => {
  const { arena, page, red } = await play(t);
  // At a crawl, the walk cannot go far past its mark.
  await arena.walk(page, "KeyD", "red.position.x > 200");
  await arena.run({ set: { entity: "red", attribute: "Speed", base: 60 } });
  await arena.walk(page, "KeyD", "red.position.x > 375");
  await arena.walk(page, "KeyW", "red.items(Potion) == 2");
  await assertShows(red, "Potion ×2");

  await arena.run({ set: { entity: "red", attribute: "Health", base: 50 } });
  await page.keyboard.press("Digit4");
  await assertShows(red, /Potion ×1 .*Health 85 85/);
});

test("the game server says why it will not take a malformed step", async (t) => {
  const arena = await Arena.start(t);
  const socket = new WebSocket(`${arena.url}steps/red`);
  await once(socket, "open");
  socket.send('{"serial": 1, "x": "far", "y": 0}');
  const [, reason] = (await once(socket, "close")) as [number, Buffer];
  assert.match(reason.toString(), /a step is JSON/);
  assert.ok(await arena.holds("red.position.x == 130"));
});
