import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connect } from "@arbiter/client";
import { REPOSITORY, Stack } from "../../clients/typescript/test/harness/stack.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack([], []);
const chromium = new Chromium();

test("the address that up prints leads from an empty deployment to a first entity", async (t) => {
  const desk = new Desk(await chromium.newPage(t));
  const { page } = desk;
  await page.goto(stack.consoleUrl);
  await assertShows(desk.panel("Worlds"), "There are no worlds yet");
  await assertShows(desk.panel("Packs"), "arbiter pack push");
  assert.doesNotMatch(page.url(), /token/);

  await desk.submit("Create", { "World ID": "pit", Pack: "arena" });
  await assertShows(desk.alert, /arena/);

  const admin = await connect({ url: stack.url, token: stack.token("admin", "host") });
  t.after(() => admin.close());
  const text = readFileSync(join(REPOSITORY, "examples/arena/pack.yaml"), "utf8");
  await admin.call("publishPack", { name: "arena", files: [{ path: "pack.yaml", text }] });
  await assertShows(desk.panel("Packs"), /arena [0-9a-f]{12}/);
  await desk.press("Create");
  await assertShows(desk.panel("Entities"), "The world is empty");
  await assertShows(desk.panel("Map"), "No entity has a position");

  await desk.submit("Spawn", { "Entity ID": "hero", Archetype: "Hero", Position: "1, here" });
  await assertShows(desk.alert, 'position: "here" is not a number');
  await desk.submit("Spawn", { Archetype: "Heros", Position: "1, 2" });
  await assertShows(desk.alert, /did you mean "Hero"/);
  await desk.submit("Spawn", { Archetype: "Hero" });
  await assertShows(desk.panel("Entity"), /hero Hero at \(1, 2\).* Health 200 200/);

  await page.reload();
  await assertShows(desk.panel("Entity"), "Health 200 200");
  await page.getByRole("link", { name: "Worlds and packs" }).click();
  await assertShows(desk.panel("Worlds"), "pit");
  await page.getByLabel("Search worlds").fill("zone");
  await assertShows(desk.panel("Worlds"), "No world matches");
});

test("signing in takes a token or the address that has one, and signing out forgets it", async (t) => {
  const desk = new Desk(await chromium.newPage(t));
  const { page } = desk;
  await page.goto(`${stack.url}/console/`);
  await desk.submit("Sign in", { Token: "not a token" });
  await assertShows(desk.alert, /token/);
  await desk.submit("Sign in", { Token: stack.token("player", "ann") });
  await assertShows(desk.alert, "That is a player's token");

  await desk.submit("Sign in", { Token: ` ${stack.token("server", "zone")} ` });
  await assertShows(page.getByRole("banner"), "zone (server)");
  await desk.submit("Open", { "World ID": "nowhere" });
  await assertShows(desk.alert, /nowhere/);

  await desk.press("Sign out");
  await desk.submit("Sign in", { Token: stack.consoleUrl });
  await assertShows(page.getByRole("banner"), "console (admin)");

  await desk.press("Sign out");
  await page.getByLabel("Token").waitFor();
  await page.reload();
  await page.getByLabel("Token").waitFor();
  assert.deepEqual(await page.evaluate(() => [sessionStorage.length, localStorage.length]), [0, 0]);
});
