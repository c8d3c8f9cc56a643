import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { commands, connect } from "@arbiter/client";
import { until } from "../../clients/typescript/test/harness/until.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Deployment } from "./harness/deployment.ts";
import { Desk } from "./harness/desk.ts";

const deployment = new Deployment();
const chromium = new Chromium();
const PACK = `
attribute_sets: {Life: {Health: 100}}
effects: {Blessed: {duration: 100s}}
abilities: {Wave: {}}
archetypes: {Monk: {attribute_sets: [Life], abilities: [Wave], effects: [Blessed]}}`;

/** A real-time world with `ann` in it. Whatever the test stops is started again after it. */
async function createWorld(t: TestContext, world: string) {
  const admin = await connect({ url: deployment.url, token: deployment.token("admin", "host") });
  t.after(async () => {
    admin.close();
    await deployment.startAll();
  });
  await admin.call("publishPack", { name: "monks", files: [{ path: "pack.yaml", text: PACK }] });
  await admin.call("createWorld", { world, pack: "monks" });
  await admin.execute({ world, command: commands.spawn("ann", { archetype: "Monk" }) });
  return admin;
}

for (const [name, cause] of [
  ["resolver", /cannot reach the resolver/],
  ["redis", /cannot reach Redis/],
] as const) {
  test(`without its ${name}, a world's page stands still, and all pages recover`, async (t) => {
    const world = `without-${name}`;
    const admin = await createWorld(t, world);
    const desk = await Desk.open(t, chromium, deployment, { world, entity: "ann" });
    const home = await Desk.open(t, chromium, deployment);
    await assertShows(desk.status, /^Live$/);
    await assertShows(desk.panel("Abilities"), "Wave ready");

    await deployment[name].stop();
    await assertShows(desk.status, "Not live");
    await assertShows(desk.panel("Abilities"), /Wave$/);
    const times = () => desk.page.locator(".toolbar time, .effects").allInnerTexts();
    const stoppedAt = await times();
    await desk.command("Set", { Attribute: "Health", Base: "1" });
    await assertShows(desk.alert, "nothing was sent");

    const late = new Desk(await chromium.newPage(t));
    await late.page.goto(`${desk.page.url()}&token=${deployment.token("admin", "lee")}`);
    await assertShows(late.alert, "The world will load once the backend is back");
    for (const each of [desk, home, late]) {
      await assertShows(each.status, "Not live");
      await assertShows(each.notice, cause);
    }
    assert.deepEqual(await times(), stoppedAt);

    await deployment[name].start();
    for (const each of [desk, home, late]) await assertShows(each.status, /^Live$/);
    await assertShows(late.panel("Entity"), "Health 100 100");
    await assertShows(home.panel("Worlds"), world);
    await admin.execute({ world, command: commands.set("ann", "Health", 42) });
    await assertShows(desk.entries(), "ann Health 100 → 42");
    await assertShows(desk.panel("Abilities"), "Wave ready");
    await until(async () => (await times())[0] !== stoppedAt[0]);
  });
}

test("a resolver that hangs is not taken for a quiet world", async (t) => {
  await createWorld(t, "hung");
  const desk = await Desk.open(t, chromium, deployment, { world: "hung" });
  await assertShows(desk.status, /^Live$/);
  deployment.resolver.freeze();
  t.after(() => deployment.resolver.thaw());
  await assertShows(desk.status, "Not live");
  deployment.resolver.thaw();
  await assertShows(desk.status, /^Live$/);
});

test("without its database, the page says that only the history is missing", async (t) => {
  await createWorld(t, "unrecorded");
  const desk = await Desk.open(t, chromium, deployment, { world: "unrecorded", entity: "ann" });
  await assertShows(desk.status, /^Live$/);
  await deployment.database.stop();
  await assertShows(desk.status, "Live, without history");
  await assertShows(desk.notice, /the history cannot be read: .*PostgreSQL/);
  await desk.command("Set", { Attribute: "Health", Base: "42" });
  await assertShows(desk.panel("Entity"), "Health 42 42");

  await deployment.database.start();
  await assertShows(desk.status, /^Live$/);
  assert.equal(await desk.notice.count(), 0);
});
