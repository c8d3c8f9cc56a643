import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, before, suite, test, type TestContext } from "node:test";
import { connect, inventory } from "@arbiter/client";
import { REPOSITORY, Stack } from "../../clients/typescript/test/harness/stack.ts";
import { until } from "../../clients/typescript/test/harness/until.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Deployment } from "./harness/deployment.ts";
import { SupportDesk } from "./harness/support-desk.ts";
import { Realm } from "./harness/support-realm.ts";

// Only the program can read the realm's workbook, so the pack's files come from `arbiter up`.
const source = new Stack([], [join(REPOSITORY, "examples/realm")]);
const deployment = new Deployment();
const chromium = new Chromium();
let realm: Realm;

async function publishRealm(): Promise<void> {
  const adminOf = (backend: Stack | Deployment) =>
    connect({ url: backend.url, token: backend.token("admin", "ops") });
  const [from, to] = [await adminOf(source), await adminOf(deployment)];
  const { files } = await from.call("getPack", { pack: "realm" });
  await to.call("publishPack", { name: "realm", files });
  for (const client of [from, to]) client.close();
}

async function open(t: TestContext, character: string): Promise<SupportDesk> {
  await realm.create(character, `${character}-player`);
  const staff = { url: deployment.url, token: deployment.token("support", "sam") };
  const desk = await SupportDesk.signIn(t, chromium, staff, { character });
  await desk.compare("creation");
  await assertRecovered(desk);
  return desk;
}

function restoreButton(desk: SupportDesk) {
  return desk.page.getByRole("button", { name: "Restore save" });
}

async function assertRecovered(desk: SupportDesk): Promise<void> {
  await assertShows(desk.heading, "Parked");
  await assertShows(desk.panel("History"), "Was created");
  await until(() => restoreButton(desk).isEnabled());
  await until(async () => (await desk.main.locator(".stale, .remark:not(.good)").count()) === 0);
}

suite("a character's page, behind a live gateway", () => {
  before(async () => {
    await publishRealm();
    realm = await Realm.open(deployment);
  });
  afterEach(() => deployment.startAll());
  after(() => realm.close());

  for (const name of ["resolver", "redis"] as const) {
    test(`does not say where the character is while ${name} is down`, async (t) => {
      const desk = await open(t, name);
      await deployment[name].stop();
      await assertShows(desk.alert, /The character cannot be read\. What is shown is from \d/);
      await assertShows(desk.heading, `${name} Not live Warrior`);
      await assertShows(desk.main.locator(".stale"), "Small Potion ×3");
      assert.ok(await restoreButton(desk).isDisabled());
      await desk.submit("Grant", { Item: "Ruby", Receipt: "ticket-1" });
      await assertShows(desk.panel("Grant"), "It is not known whether that worked");

      await deployment[name].start();
      await assertRecovered(desk);
      await desk.submit("Grant", {});
      await assertShows(desk.panel("Items"), "Ruby");
      assert.equal(inventory.countOf(await realm.read(name), "Ruby"), 1);
    });
  }

  test("reads and grants while the database is down, and loads its history afterwards", async (t) => {
    const desk = await open(t, "ann");
    await deployment.database.stop();
    await assertShows(
      desk.panel("History"),
      /The history cannot be read\. What is shown is from \d/,
    );
    await assertShows(desk.panel("Saves"), /The saves cannot be read.*comparison cannot be read/);
    assert.ok(await restoreButton(desk).isDisabled());

    await desk.page.reload();
    await desk.submit("Grant", { Item: "Ruby", Receipt: "ticket-2" });
    await assertShows(desk.panel("Items"), "Ruby");
    await assertShows(desk.panel("History"), "The history cannot be read");
    assert.doesNotMatch(await desk.main.innerText(), /No entries|No saves/);

    await deployment.database.start();
    await assertShows(desk.panel("History"), "Got 1 Ruby");
    await desk.compare("creation");
    await assertRecovered(desk);
  });

  test("does not take a silent resolver for a live one", async (t) => {
    const desk = await open(t, "bob");
    deployment.resolver.freeze();
    t.after(() => deployment.resolver.thaw());
    await assertShows(desk.heading, "bob Not live");
    deployment.resolver.thaw();
    await assertRecovered(desk);
  });
});
