import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { REPOSITORY, Stack } from "../../clients/typescript/test/harness/stack.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack([], [join(REPOSITORY, "examples/duel"), join(REPOSITORY, "examples/loot")]);
const chromium = new Chromium();

test("support looks at worlds and packs, and is offered no control that it cannot use", async (t) => {
  const match = await Match.duel(t, stack);
  const desk = await Desk.open(t, chromium, stack, {}, stack.token("support", "sam"));
  const { page } = desk;
  await assertShows(desk.status, /^Live$/);
  await assertShows(desk.panel("Packs"), "duel");
  await assertShows(desk.panel("Worlds"), match.id);
  assert.deepEqual(await page.getByRole("button").allInnerTexts(), ["Sign out"]);

  await page.getByRole("link", { name: match.id, exact: true }).click();
  await desk.panel("Entities").getByRole("link", { name: "red" }).click();
  await assertShows(desk.panel("Abilities"), "Sprint ready");
  await match.set("red", "Health", 42);
  await assertShows(desk.entries(), "red Health 100 → 42");
  assert.deepEqual(await page.getByRole("tab").allInnerTexts(), ["Formula"]);
  assert.equal(await desk.toolbar.locator("button, input").count(), 0);
  assert.equal(await desk.button("New entity").count(), 0);
  await desk.submit("Evaluate", { Formula: "red.Health + 1" });
  await assertShows(desk.panel("Explain"), /43$/);

  await page.getByRole("link", { name: "Pack duel" }).click();
  await assertShows(desk.panel("Pack"), "# Two mages");
  assert.equal(await desk.alert.count(), 0);
});

test("an admin who is limited to worlds sees those, and works in them", async (t) => {
  const [own, other] = [await Match.duel(t, stack), await Match.duel(t, stack)];
  await other.admin.call("createWorld", { world: "zone-1", pack: "duel" });
  const token = stack.token("admin", "lim", `--world=${own.id}`, "--world=zone-*", "--world=gone");
  const desk = await Desk.open(t, chromium, stack, {}, token);
  const links = desk.panel("Worlds").getByRole("link");
  await assertShows(desk.status, /^Live$/);
  await assertShows(links, new RegExp(`^${own.id} zone-1$`));
  await desk.page.getByLabel("Search worlds").fill("m");
  await assertShows(links, new RegExp(`^${own.id}$`));
  assert.equal(await desk.alert.count(), 0);

  await links.click();
  await desk.panel("Entities").getByRole("link", { name: "red" }).click();
  await desk.command("Set", { Attribute: "Health", Base: "42" });
  await assertShows(desk.panel("Entity"), "Health 42 42");
  const files = [{ path: "pack.yaml", text: "tags: [Bare]" }];
  await own.admin.call("publishPack", { name: "duel", files });
  await desk.page.getByRole("link", { name: "duel is now" }).click();
  await assertShows(desk.panel("Differences"), /removed abilities\.Bolt/);
  assert.equal(await desk.alert.count(), 0);
});

test("a server commands its world, with no link to a pack that it may not read", async (t) => {
  const match = await Match.create(t, stack, { pack: "loot" });
  await match.spawn("ann", "", { archetype: "Adventurer" });
  const route = { world: match.id, entity: "ann" };
  const desk = await Desk.open(t, chromium, stack, route, stack.token("server", "zone"));
  await desk.command("Apply", { Effect: "Sharp" });
  await assertShows(desk.panel("Explain"), "apply Sharp to ann");
  assert.equal(await desk.page.locator("a[href*='pack=']").count(), 0);
  assert.equal(await desk.button(/Upgrade|Delete/).count(), 0);
  assert.equal(await desk.alert.count(), 0);
});
