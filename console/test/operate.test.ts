import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Code, commands } from "@arbiter/client";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { REPOSITORY, Stack } from "../../clients/typescript/test/harness/stack.ts";
import { until } from "../../clients/typescript/test/harness/until.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack([], [join(REPOSITORY, "examples/duel")]);
const chromium = new Chromium();

test("any of 1,500 worlds is found, homes are left out, and a long list stays fresh", async (t) => {
  const { admin } = await Match.create(t, stack, { pack: "duel" });
  const create = (world: string) => admin.call("createWorld", { world, pack: "duel" });
  await Promise.all(Array.from({ length: 1500 }, (_, at) => create(`zone-${at + 1}`)));
  await admin.call("createCharacter", {
    pack: "duel",
    spawn: { entity: "zed", archetype: "Mage" },
  });
  const desk = await Desk.open(t, chromium, stack);
  const worlds = desk.panel("Worlds");
  const search = desk.page.getByLabel("Search worlds");
  await assertShows(worlds, /many… match-1 .*These are the first 1,000/);
  await search.fill("zone-777");
  await assertShows(worlds.getByRole("link"), /^zone-777$/);

  await search.fill("999");
  await assertShows(worlds, "Past the first 1,000, only the start of an ID is searched");
  await desk.press("Read more");
  await assertShows(worlds.getByRole("link"), /^zone-999$/);
  await create("late-999");
  await assertShows(worlds.getByRole("link"), /^late-999 zone-999$/);

  await search.fill("zed");
  await assertShows(worlds, "No world matches");
  await desk.page.getByLabel("Homes").check();
  await assertShows(worlds.getByRole("link"), /^home:zed$/);
});

test("deleting asks first, naming the world, and spares characters unless told", async (t) => {
  const match = await Match.duel(t, stack);
  await match.admin.call("createCharacter", {
    pack: "duel",
    spawn: { entity: "cid", archetype: "Mage" },
  });
  await match.admin.execute({ world: "home:cid", command: commands.transfer("cid", match.id) });
  const desk = await Desk.open(t, chromium, stack);
  await desk.page.getByLabel("Search worlds").fill(match.id);
  await desk.press(`Delete ${match.id}…`);
  await assertShows(desk.dialog, `Delete the world “${match.id}”? Close It has 3 entities`);
  await desk.page.keyboard.press("Enter");
  await desk.dialog.waitFor({ state: "detached" });

  await desk.press(`Delete ${match.id}…`);
  await desk.submit(`Delete ${match.id}`, {});
  await assertShows(desk.alert, /character/);
  assert.ok(await match.holds("cid.Health == 100"));
  await desk.page.getByLabel("Even if it has characters").check();
  await desk.press(`Delete ${match.id}`);
  await desk.dialog.waitFor({ state: "detached" });
  await desk.panel("Worlds").getByRole("link").waitFor({ state: "detached" });
  await assert.rejects(match.admin.call("getWorld", { world: match.id }), { code: Code.NOT_FOUND });
});

test("a question about one world does not delete the next with its ID", async (t) => {
  const match = await Match.duel(t, stack);
  const desk = await Desk.open(t, chromium, stack);
  await desk.page.getByLabel("Search worlds").fill(match.id);
  await desk.press(`Delete ${match.id}…`);
  await desk.dialog.waitFor();
  await match.admin.call("deleteWorld", { world: match.id });
  await match.admin.call("createWorld", { world: match.id, pack: "duel" });
  await desk.press(`Delete ${match.id}`);
  await assertShows(desk.alert, "a new world has its ID");

  await desk.press("Close");
  await desk.panel("Worlds").getByRole("link").click();
  await desk.press("Delete…");
  await desk.press(`Delete ${match.id}`);
  await desk.panel("Worlds").waitFor();
  await assert.rejects(match.admin.call("getWorld", { world: match.id }), { code: Code.NOT_FOUND });
});

test("the busiest worlds come first", async (t) => {
  const [calm, busy] = [await Match.duel(t, stack), await Match.duel(t, stack)];
  const desk = await Desk.open(t, chromium, stack);
  const wanted = new RegExp(`^${busy.id}\\s+2 entities\\s+[\\d,.]+ commands/s,${calm.id}\\s`);
  await until(async () => {
    await calm.set("red", "Health", 1);
    for (let health = 1; health <= 5; health++) await busy.set("red", "Health", health);
    const rows = await desk.panel("Busiest worlds").getByRole("link").allInnerTexts();
    return wanted.test(rows.join());
  });
});
