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
    /Energy 100 100 Speed 0 0 .*Tags Stunned Stunned .*rolled back \(stunned or down\)/,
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

test("a fighter who stands on the shrine gets a potion as it lights up", async (t) => {
  const { arena, page } = await play(t);
  await arena.run({ setClock: { paused: true } });
  await arena.run({ move: { positions: { shrine: { x: 130, y: 300 } } } });
  await until(() => arena.holds("red.items(Potion) == 2"));
  await page.locator(".shrine.spent").first().waitFor();
  await arena.run({ remove: { target: "shrine", effect: "ShrineCooldown" } });
  await until(() => arena.holds("red.items(Potion) == 3"));
});

test("the page names the shrine, and says what each ability does and costs", async (t) => {
  const { page, red } = await play(t);
  await assertShows(red, "Shrine");
  for (const line of [
    "Bolt Hurts your rival and sets it burning. 20 energy, 1 s cooldown, range 400",
    "Bash Stuns your rival and strips its armor. 30 energy, 5 s cooldown, range 200",
    "Sprint Makes you run faster for a moment. 15 energy, 4 s cooldown",
    "Potion Gives you back some health.",
    "Shrine Stand on it while it is lit to get a potion.",
  ]) {
    await assertShows(page.locator("dl"), line);
  }
});

test("refusals are in words", async (t) => {
  const { arena, page, red } = await play(t);
  const assertRefused = async (key: string, words: string) => {
    await page.keyboard.press(key);
    await assertShows(red.getByRole("listitem").first(), `(${words})`);
  };
  await arena.run({ setClock: { paused: true } });
  await assertRefused("Digit4", "health is full");
  await arena.run({ removeItems: { entity: "red", item: "Potion" } });
  await assertRefused("Digit4", "none left");
  await arena.run({ set: { entity: "red", attribute: "Energy", base: 0 } });
  await assertRefused("Digit3", "too little energy");
  await arena.run({ set: { entity: "red", attribute: "Energy", base: 100 } });
  await arena.run({ activate: { entity: "red", ability: "Sprint" } });
  await assertRefused("Digit3", "not ready yet");
});

test("all of the page is in view in a small window, with fighters in the corners", async (t) => {
  const { arena, page, red } = await play(t);
  await arena.run({ set: { entity: "red", attribute: "Speed", base: 2000 } });
  await arena.run({ set: { entity: "blue", attribute: "Speed", base: 2000 } });
  await arena.walk(page, "KeyA", "red.position.x == 20");
  await arena.walk(page, "KeyW", "red.position.y == 20");
  await arena.walk(page, "ArrowRight", "blue.position.x == 780");
  await arena.walk(page, "ArrowDown", "blue.position.y == 440");
  await arena.run({ setClock: { paused: true } });
  for (const target of ["red", "blue"]) {
    for (const effect of ["Burning", "Sprinting", "Stunned", "Down"]) {
      await arena.run({ apply: { target, effect } });
    }
  }
  for (const key of ["Digit1", "Digit2", "Digit3", "Digit4"]) await page.keyboard.press(key);
  await assertShows(red, /(Burning, Down, Sprinting, Stunned ){2}.*(\(stunned or down\).*){4}/);

  for (const width of [1366, 960]) {
    await page.setViewportSize({ width, height: 650 });
    assert.deepEqual(await page.evaluate(findCutOff), [], `at ${width} px`);
  }
});

/** Runs in the page. */
function findCutOff(): string[] {
  const isOutside = (inner: DOMRect, outer: DOMRect) =>
    inner.left < outer.left ||
    inner.top < outer.top ||
    inner.right > outer.right ||
    inner.bottom > outer.bottom;
  const view = new DOMRect(0, 0, innerWidth, innerHeight);
  const parts = document.querySelectorAll("section, dl, td, th, li, button, .fighter > *");
  return [...parts].flatMap((part) => {
    const frame = part.closest("svg")?.getBoundingClientRect() ?? view;
    const overflows = part instanceof HTMLElement && part.scrollWidth > part.clientWidth;
    const isCut = overflows || isOutside(part.getBoundingClientRect(), frame);
    return isCut ? `${part.tagName}: ${part.textContent}` : [];
  });
}

test("the game server says why it will not take a malformed step", async (t) => {
  const arena = await Arena.start(t);
  const socket = new WebSocket(`${arena.url}steps/red`);
  await once(socket, "open");
  socket.send('{"serial": 1, "x": "far", "y": 0}');
  const [, reason] = (await once(socket, "close")) as [number, Buffer];
  assert.match(reason.toString(), /a step is JSON/);
  assert.ok(await arena.holds("red.position.x == 130"));
});
