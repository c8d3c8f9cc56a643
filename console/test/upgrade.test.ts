import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { commands, connect } from "@arbiter/client";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { Stack } from "../../clients/typescript/test/harness/stack.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack([], []);
const chromium = new Chromium();
const CONFIRM = /^Upgrade \S+ (worlds? )?to [0-9a-f]{8}$/;

function rules(damage: number, attributes = "Health: 100"): string {
  return `attribute_sets: {Life: {${attributes}}}
effects:
  Hit: {modifiers: [{attribute: Health, value: -${damage}}]}`;
}

async function publisher(t: TestContext) {
  const admin = await connect({ url: stack.url, token: stack.token("admin", "host") });
  t.after(() => admin.close());
  const publish = async (name: string, text: string) =>
    (await admin.call("publishPack", { name, files: [{ path: "pack.yaml", text }] })).packId;
  const read = async (world: string) => (await admin.call("getWorld", { world })).world;
  return { admin, publish, read };
}

async function openWorldOf(t: TestContext, pack: string) {
  const match = await Match.create(t, stack, { pack });
  await match.spawn("ann", "", { attributeSets: ["Life"] });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  return { match, desk };
}

test("a world is offered the name that it follows, with the differences", async (t) => {
  const { publish, read } = await publisher(t);
  await publish("live", rules(10));
  await publish("experiment", rules(10));
  await publish("experiment", rules(99));
  const { match, desk } = await openWorldOf(t, "live");
  await desk.press("Upgrade…");
  await assertShows(desk.dialog, "The world has this version already");
  await desk.press("Close");

  const patched = await publish("live", rules(12));
  await assertShows(desk.toolbar, `live is now ${patched.slice(0, 8)}`);
  await desk.press("Upgrade…");
  await assertShows(desk.dialog, /1 DIFFERENCE .*effects\.Hit\.modifiers\[0\]\.value -10 → -12/);

  // What was reviewed is what the world gets.
  await publish("live", rules(500));
  await desk.submit(CONFIRM, {});
  const world = await read(match.id);
  assert.deepEqual([world?.packId, world?.packName], [patched, "live"]);
});

test("an older version is called a rollback, and another name is followed from then on", async (t) => {
  const { admin, publish, read } = await publisher(t);
  await publish("swinging", rules(1));
  const { match, desk } = await openWorldOf(t, "swinging");
  await publish("swinging", rules(2));
  await admin.call("upgradeWorld", { world: match.id, pack: "swinging" });
  await publish("swinging", rules(1));
  await desk.press("Upgrade…");
  await assertShows(desk.dialog, /This is a rollback.* -2 → -1/);

  const packId = await publish("steady", rules(3));
  await desk.submit("Review", { "To the pack": "steady" });
  await assertShows(desk.dialog, /the world follows “steady”.* -2 → -3/);
  await desk.submit(CONFIRM, {});
  const world = await read(match.id);
  assert.deepEqual([world?.packId, world?.packName], [packId, "steady"]);
});

test("an upgrade that would lose state cannot be confirmed", async (t) => {
  const { publish } = await publisher(t);
  await publish("lossy", rules(1, "Health: 100, Mana: 5"));
  const { match, desk } = await openWorldOf(t, "lossy");
  await match.set("ann", "Mana", 3);
  await publish("lossy", rules(1));
  await desk.press("Upgrade…");
  await assertShows(desk.alert, /It would lose state: .*Mana/);
  assert.equal(await desk.button(CONFIRM).count(), 0);

  await publish("lossy", rules(1, "Health: 100, Mana: 5, Rage: 7"));
  await desk.press("Review");
  await desk.press(CONFIRM);
  await assertShows(desk.panel("Entity"), "Mana 3 3 Rage 7 7");
});

test("a trace links to the version that ran", async (t) => {
  const { admin, publish } = await publisher(t);
  await publish("shifted", rules(10));
  const { match, desk } = await openWorldOf(t, "shifted");
  await match.run({ apply: { target: "ann", effect: "Hit" } });
  await publish("shifted", `# Two\n# more lines.\n${rules(20)}`);
  await admin.call("upgradeWorld", { world: match.id, pack: "shifted" });
  await match.run({ apply: { target: "ann", effect: "Hit" } });
  for (const [change, line] of [
    ["100 → 90", "value: -10"],
    ["90 → 70", "value: -20"],
  ] as const) {
    await desk.entries(change).click();
    await assertShows(desk.panel("Explain"), change);
    await desk.panel("Explain").getByRole("link", { name: "pack.yaml" }).first().click();
    await assertShows(desk.panel("Pack").locator("div[aria-current=true]"), line);
  }
});

test("many worlds are upgraded with progress, and those of another name are left", async (t) => {
  const { admin, publish, read } = await publisher(t);
  const old = await publish("fleet", rules(1, "Health: 100, Mana: 5"));
  await publish("trial", rules(1, "Health: 100, Mana: 5"));
  for (let id = 1; id <= 30; id++)
    await admin.call("createWorld", { world: `ship-${id}`, pack: "fleet" });
  await admin.call("createWorld", { world: "ship-trial", pack: "trial" });
  await admin.call("createWorld", { world: "harbour", pack: "fleet" });
  const mage = commands.spawn("ann", { attributeSets: ["Life"], attributes: { Mana: 3 } });
  await admin.execute({ world: "ship-7", command: mage });
  const patched = await publish("fleet", rules(2));

  const { desk, proxy } = await Desk.openBehindProxy(t, chromium, stack);
  await desk.press("Upgrade many…");
  await desk.submit("Review", { "To the pack": "fleet", "IDs that start with": "ship-" });
  await assertShows(desk.dialog, /30 worlds to upgrade\. Left out, as not following “fleet”: 1\./);
  await assertShows(desk.dialog, "-1 → -2");
  proxy.hold("down");
  await desk.press(CONFIRM);
  await assertShows(desk.dialog, "Upgrading: 0 of 30");
  await desk.press("Stop");
  proxy.resume();
  await assertShows(desk.dialog, "Upgraded 1 world. Stopped with 29 to go");

  await desk.press("Review");
  await assertShows(desk.dialog, "29 worlds to upgrade. With this version already: 1.");
  await desk.press(CONFIRM);
  await assertShows(desk.dialog, /Upgraded 28 worlds\. Failed: 1\. ship-7 .*Mana/);
  const ids = ["ship-30", "ship-7", "ship-trial", "harbour"];
  const packs = await Promise.all(ids.map(async (id) => (await read(id))?.packId));
  assert.deepEqual(packs, [patched, old, old, old]);
});
