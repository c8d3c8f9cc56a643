import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { Page, WebSocketRoute } from "playwright-core";
import { Proxy } from "../../../clients/typescript/test/harness/proxy.ts";
import { until } from "../../../clients/typescript/test/harness/until.ts";
import { assertShows, Chromium } from "../../../console/test/harness/chromium.ts";
import { Arena, seatOf, setLatency } from "./arena.ts";

const chromium = new Chromium();

// The page is made first so that it closes first, and does not see the arena stop.
async function start(t: TestContext) {
  const page = await chromium.newPage(t);
  return { page, arena: await Arena.start(t) };
}

async function open(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await setLatency(page, "red", 0);
  await assertShows(seatOf(page, "red"), "Position 130, 300 130, 300");
}

/** Red has left its start, and the page, the game server and Arbiter agree on where it is. */
function assertAgreed(page: Page): Promise<void> {
  return assertShows(seatOf(page, "red"), /Position (?!130,)(\d+, 300) \1 /);
}

async function assertPlayable(arena: Arena, page: Page): Promise<void> {
  await until(async () => (await page.getByRole("alert").count()) === 0);
  await arena.walk(page, "KeyD", "red.position.x > 150");
  await assertAgreed(page);
  await page.keyboard.press("Digit3");
  await assertShows(seatOf(page, "red"), "Sprint confirmed");
}

test("play goes on after the link to the game server is lost", async (t) => {
  const { page, arena } = await start(t);
  const proxy = new Proxy(arena, 0);
  t.after(() => proxy.close());
  await open(page, (await proxy.listen()).replace("ws:", "http:"));
  proxy.cut();
  await assertShows(page.getByRole("alert"), "The game server is not answering");
  proxy.resume();
  await assertPlayable(arena, page);
});

// A browser does so when it freezes a tab, or keeps it for the Back button. Under test, it does neither.
test("play goes on after the browser has closed the page's sockets", async (t) => {
  const { page, arena } = await start(t);
  const sockets: WebSocketRoute[] = [];
  await page.routeWebSocket(/./, (socket) => {
    socket.connectToServer();
    sockets.push(socket);
  });
  await open(page, arena.url);
  await until(() => sockets.length === 4);
  await Promise.all(sockets.splice(0).map((socket) => socket.close()));
  await until(() => sockets.length === 4);
  await assertShows(seatOf(page, "red"), "Position 130, 300 130, 300");
  await assertPlayable(arena, page);
});

test("the page joins the new match after the server restarts", async (t) => {
  const { page, arena } = await start(t);
  await open(page, arena.url);
  // The browser logs each request for a ticket that fails meanwhile.
  page.removeAllListeners("console");
  await arena.stop();
  await assertShows(
    page.getByRole("alert"),
    /^(The game server is not answering[^.]*\.[^.]*\. ?){2}$/,
  );
  const [restarted] = await Promise.all([Arena.start(t, arena.port), page.waitForEvent("load")]);
  await setLatency(page, "red", 0);
  await assertPlayable(restarted, page);
});

test("a tab follows the steps that another takes", async (t) => {
  const first = await chromium.newPage(t);
  const { page: second, arena } = await start(t);
  await open(first, arena.url);
  await open(second, arena.url);
  await arena.walk(second, "KeyD", "red.position.x > 200");
  await assertAgreed(first);
  await assertAgreed(second);
});

for (const [which, notice] of [
  ["game server", "The game server is not answering"],
  ["arbiter", "Arbiter is not answering"],
] as const) {
  test(`positions agree again after a walk while the ${which} process is stalled`, async (t) => {
    const { page, arena } = await start(t);
    await open(page, arena.url);
    const alert = seatOf(page, "red").getByRole("alert");
    await arena.stall(which, async () => {
      await page.keyboard.down("KeyD");
      await assertShows(alert, notice);
      await page.keyboard.up("KeyD");
    });
    await alert.waitFor({ state: "detached" });
    await assertAgreed(page);
  });
}

test("the game server puts right a position that Arbiter has wrong", async (t) => {
  const arena = await Arena.start(t);
  await arena.run({ move: { positions: { red: { x: 500, y: 50 } } } });
  await until(() => arena.holds("red.position.x == 130"));
  assert.ok(await arena.holds("red.position.y == 300"));
});
