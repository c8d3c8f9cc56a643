import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { after, before, suite, test, type TestContext } from "node:test";
import { Code, commands, connect, inventory } from "@arbiter/client";
import { Proxy } from "../../clients/typescript/test/harness/proxy.ts";
import { REPOSITORY, Stack } from "../../clients/typescript/test/harness/stack.ts";
import { until } from "../../clients/typescript/test/harness/until.ts";
import type { Route } from "../src/route.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { SupportDesk } from "./harness/support-desk.ts";
import { Realm } from "./harness/support-realm.ts";

const CHARACTERS = Number(process.env.ARBITER_TEST_CHARACTERS ?? 100_000);

const stack = new Stack([], [join(REPOSITORY, "examples/realm")]);
const chromium = new Chromium();
let realm: Realm;

function open(t: TestContext, route: Route = {}, role = "support", url = stack.url) {
  return SupportDesk.signIn(t, chromium, { url, token: stack.token(role, "sam") }, route);
}

async function countOf(character: string, item: string): Promise<number> {
  return inventory.countOf(await realm.read(character), item);
}

suite(`support, among ${CHARACTERS} characters`, () => {
  before(async () => {
    realm = await Realm.open(stack);
    await realm.populate(CHARACTERS);
  });
  after(() => realm.close());

  test("finds a character by its ID or its player, and follows where it is", async (t) => {
    const last = Math.floor(CHARACTERS / 2) - 1;
    const [warrior, mage] = [`hero-${2 * last}`, `hero-${2 * last + 1}`];
    const desk = await open(t);
    await desk.find("Character", ` ${warrior} `);
    await assertShows(desk.heading, `${warrior} Parked Warrior Player player-${last}`);
    await assertShows(desk.panel("Items"), /Bag 1 of 24 Small Potion ×3 .*Hand 1 of 1 Ash Sword/);
    await assertShows(desk.panel("Attributes"), /Gold 50 .*Power 14 \(base 8\)/);
    await realm.logIn(warrior);
    await assertShows(desk.heading, "In town");
    await assertShows(desk.panel("History"), "Arrived in town");

    await desk.find("Character", `player-${last}`);
    await assertShows(desk.main, "No character has this ID");
    assert.equal(await desk.panel("Grant").count(), 0);
    await desk.page.getByRole("link", { name: "Look for a player" }).click();
    await assertShows(desk.panel("Characters"), `${warrior} In town ${mage} Parked`);
    await desk.follow("Characters", mage);
    await assertShows(desk.heading, `${mage} Parked Mage`);

    await desk.find("Player", "nobody");
    await assertShows(desk.panel("Characters"), "No character belongs to");
    await desk.find("Character", warrior);
    await realm.run(warrior, commands.despawn(warrior));
    await assertShows(desk.heading, "Gone, last in town");
    await assertShows(desk.panel("History"), "Was despawned or deleted");
    assert.equal(await desk.panel("Items").count(), 0);
  });

  test("pages and filters a history and its receipts", async (t) => {
    for (let order = 1; order <= 12; order++)
      await realm.give("hero-2", "Ruby", 1, `order-${order}`);
    const desk = await open(t, { character: "hero-2" });
    const [history, receipts] = [desk.panel("History"), desk.panel("Receipts")];
    const ordersIn = async () => (await history.innerText()).match(/(?<=order-)\d+/g)?.join();
    await assertShows(history, "Got 1 Ruby then had 12 · add items · by server:zone-1");
    assert.equal(await ordersIn(), "12,11,10,9,8,7,6,5,4,3");
    await history.getByRole("button", { name: "Next" }).click();
    await assertShows(history, /Was created .*Page 2/);
    assert.equal(await ordersIn(), "2,1");
    assert.ok(await history.getByRole("button", { name: "Next" }).isDisabled());

    await desk.submit("Filter", { "Exact name": "Gold" });
    await assertShows(history, /Filter \S+ \S+ Got 50 Gold then had 50 [^G]*$/);
    await desk.submit("Filter", { "Exact name": "", "Up to": "2001-01-01" });
    await assertShows(history, "No entries match");
    await history.getByLabel("Show").selectOption("Attributes");
    await desk.submit("Filter", { "Up to": new Date().toISOString().slice(0, 10) });
    await assertShows(history, /Filter \S+ \S+ Got 50 Gold [^G]*$/);

    await assertShows(receipts, /^RECEIPTS 12 \S+ \S+ order-12 completed/);
    await receipts.getByRole("button", { name: "Next" }).click();
    await assertShows(receipts, /^RECEIPTS 12 \S+ \S+ order-7 .* Page 2/);
  });

  test("follows one item through its owners", async (t) => {
    await realm.give("hero-4", "Fine Ash Sword");
    const sword = await realm.instanceOf("hero-4", "Fine Ash Sword");
    await realm.mail("hero-4", "hero-6", { instances: [sword] });
    await realm.claimMail("hero-6");
    await realm.mail("hero-6", "hero-8", {
      instances: [sword],
      price: { Gold: 20 },
      subject: "Yours",
    });

    const desk = await open(t, { character: "hero-8" });
    await assertShows(desk.panel("Inbox"), /From hero-6 Yours costs 20 Gold · .*Fine Ash Sword/);
    await desk.follow("Inbox", "Fine Ash Sword");
    await assertShows(desk.heading, `Item Fine Ash Sword ${sword}`);
    await assertShows(desk.panel("Owners"), /hero-4 of player player-2 .*hero-6 .*hero-8 /);
    await assertShows(desk.panel("History"), "hero-4 gave 1 Fine Ash Sword to hero-6");
    await assertShows(desk.panel("Now"), "hero-8 has it, in the inbox");
    await realm.claimMail("hero-8");
    await assertShows(desk.panel("Now"), "hero-8 has it, in Bag");
    await realm.run("hero-8", { kind: { case: "removeItems", value: { instance: sword } } });
    await assertShows(desk.panel("Now"), "was not found to have it");
    await assertShows(desk.panel("History"), "hero-8 lost 1 Fine Ash Sword");

    await desk.find("Item", "no-such-item");
    await assertShows(desk.panel("Owners"), "The history has no item with this ID");
  });

  test("grants once, after a double click or a reload", async (t) => {
    const desk = await open(t, { character: "hero-10" });
    const grant = desk.panel("Grant");
    await grant.locator("option[value=Ruby]").waitFor({ state: "attached" });
    await desk.submit("Grant", { Item: "Rubby", Receipt: "ticket-1" });
    await assertShows(grant, 'did you mean "Ruby"?');
    await desk.submit("Grant", { Item: "Ruby", Count: "0" });
    await assertShows(grant, "count: write a whole number from 1");

    await grant.getByLabel("Count").fill("2");
    await grant.getByRole("button").dblclick();
    await assertShows(grant, /ranted 2 Ruby to hero-10/);
    await assertShows(desk.panel("Items"), "Ruby ×2");
    await assertShows(desk.panel("History"), "by support:sam · receipt ticket-1");
    await desk.page.reload();
    await desk.submit("Grant", { Item: "Ruby", Count: "2", Receipt: "ticket-1" });
    await assertShows(grant, "Receipt ticket-1 has already granted 2 Ruby to hero-10");
    await desk.submit("Grant", { Count: "3" });
    await assertShows(grant, "already used for a different command");
    assert.equal(await countOf("hero-10", "Ruby"), 2);

    await desk.submit("Grant", { Item: "Ash Sword", Count: "23", Receipt: "ticket-2" });
    await assertShows(desk.panel("Inbox"), "Did not fit Ash Sword");
    await desk.submit("Grant", { Count: "1000000", Receipt: "ticket-3" });
    await assertShows(grant, /Refused: .* needs a new receipt/);
    await assertShows(desk.panel("Receipts"), "ticket-3 refused");

    await desk.find("Character", "hero-11");
    await assertShows(desk.heading, "hero-11 Parked");
    assert.equal(await grant.getByLabel("Receipt").inputValue(), "");
  });

  test("grants once when the reply is lost, and sends nothing while it is cut off", async (t) => {
    const proxy = new Proxy(stack, 0);
    const url = (await proxy.listen()).replace("ws:", "http:");
    t.after(() => proxy.close());
    const desk = await open(t, { character: "hero-12" }, "support", url);
    await assertShows(desk.heading, "Parked");
    // A file that is cut off would fail the test.
    await desk.page.evaluate(() => Promise.all([...document.fonts].map((font) => font.load())));
    await desk.page.getByLabel("Item", { exact: true }).fill("Ruby");
    await desk.page.getByLabel("Receipt", { exact: true }).fill("ticket-4");
    proxy.hold("down");
    await desk.press("Grant");
    await until(async () => (await countOf("hero-12", "Ruby")) === 1);
    proxy.cut();
    await assertShows(desk.heading, "Not live");
    await assertShows(desk.panel("Grant"), /not known whether .* with the same receipt/);
    await desk.submit("Grant", { Receipt: "ticket-5" });
    await assertShows(desk.panel("Grant"), "nothing was sent");

    proxy.resume();
    await assertShows(desk.heading, "Parked");
    await desk.submit("Grant", { Receipt: "ticket-4" });
    await assertShows(desk.panel("Grant"), "already granted 1 Ruby");
    assert.equal(await countOf("hero-12", "Ruby"), 1);
  });

  test("compares with a save, and restores once it has asked", async (t) => {
    const hero = "hero-14";
    await realm.give(hero, "Fine Ash Sword");
    await realm.logIn(hero);
    const sword = await realm.instanceOf(hero, "Fine Ash Sword");
    await realm.mail(hero, "hero-16", { instances: [sword] });
    await realm.run(hero, {
      kind: { case: "removeItems", value: { item: "Small Potion", count: 3 } },
    });
    await realm.give(hero, "Ruby", 5);

    const desk = await open(t, { character: hero });
    const comparison = desk.panel("Comparison");
    const restore = comparison.getByRole("button", { name: "Restore save" });
    await desk.compare("at login");
    await assertShows(
      comparison,
      /Given to hero-16, .*Ruby item none 5 none Small Potion item 3 none 3/,
    );
    await assertShows(comparison, "It must be logged out first");
    assert.ok(await restore.isDisabled());

    await realm.logOut(hero);
    await restore.click();
    await assertShows(desk.dialog, /Restore hero-14 to save \d+\?.*Ruby: 5 → none/);
    await desk.answer("Close");
    assert.equal(await countOf(hero, "Ruby"), 5);

    await restore.click();
    await desk.dialog.waitFor();
    await realm.give(hero, "Large Potion");
    await desk.answer("Restore");
    await assertShows(desk.dialog, /Large Potion: 1 → none.*have changed/);
    assert.equal(await countOf(hero, "Ruby"), 5);
    await desk.answer("Restore");
    await assertShows(desk.panel("Saves"), /before a restore.*Restored hero-14 to save/);
    await assertShows(desk.panel("Items"), "Bag 1 of 24 Small Potion ×3");
    await assertShows(desk.panel("History"), "Was restored from a save");

    await desk.compare("before a restore");
    await restore.click();
    await desk.answer("Restore");
    await assertShows(desk.panel("Items"), "Ruby ×5");
  });

  test("bans and unbans a player", async (t) => {
    const signIn = async () => {
      (await connect({ url: stack.url, token: stack.token("player", "player-9") })).close();
    };
    const desk = await open(t, { character: "hero-18" });
    await desk.page.getByLabel("Length of the ban").selectOption("For 3 days");
    await desk.submit("Ban…", { Reason: "ticket 881" });
    await assertShows(desk.dialog, "Ban player-9 for 3 days?");
    await signIn();
    await desk.answer("Ban");
    await assertShows(desk.panel("Ban"), /player-9 is banned until .*, by sam: ticket 881/);
    await assert.rejects(signIn(), { code: Code.PERMISSION_DENIED });

    await desk.page.getByRole("link", { name: "Characters" }).click();
    await desk.follow("Bans", "player-9");
    await assertShows(desk.panel("History"), /player-9 was banned .*seconds: 259200/);
    await desk.press("Unban");
    await assertShows(desk.panel("Ban"), "player-9 is not banned");
    await signIn();
  });

  test("finds a ban that is past the first page of bans", async (t) => {
    const subjects = [...Array.from({ length: 1000 }, (_, at) => `bot-${at}`), "player-10"];
    await Promise.all(subjects.map((subject) => realm.admin.call("banSubject", { subject })));
    t.after(() =>
      Promise.all(subjects.map((subject) => realm.admin.call("unbanSubject", { subject }))),
    );
    const desk = await open(t, { player: "player-10" });
    await assertShows(desk.panel("Ban"), "player-10 is banned for good");
  });

  test("an admin erases a player, once it has named each character", async (t) => {
    await realm.create("stash:11", "", "Vault");
    await realm.mail("hero-22", "hero-24", { items: { "Small Potion": 1 } });
    await realm.logIn("hero-23");
    const desk = await open(t, { character: "hero-22" }, "admin");
    await desk.page.getByRole("link", { name: "the player's page" }).click();
    await desk.submit("Erase…", { "Also erase": "hero-24" });
    await assertShows(desk.panel("Erase"), "hero-24 belongs to the player player-12");
    await desk.submit("Erase…", { "Also erase": "stash:11" });
    await assertShows(desk.dialog, /Erase the player player-11\?.*hero-22.*hero-23.*stash:11/);
    await desk.page.keyboard.press("Escape");
    await desk.dialog.waitFor({ state: "detached" });
    await realm.read("hero-22");

    await desk.submit("Erase…", {});
    await desk.dialog.waitFor();
    await realm.create("latecomer", "player-11");
    await desk.answer("Erase");
    await assertShows(desk.dialog, /latecomer.*has a new character/);
    await desk.answer("Erase");
    await assertShows(desk.panel("Erase"), "4 characters (hero-22, hero-23, latecomer, stash:11)");
    await assertShows(desk.panel("Characters"), "No character belongs to");
    await assert.rejects(realm.read("hero-23"), { code: Code.NOT_FOUND });
    await desk.find("Character", "hero-24");
    await assertShows(desk.panel("History"), "Received 1 Small Potion from (erased)");
  });

  test("says while the history is behind, and will not erase meanwhile", async (t) => {
    const database = new DatabaseSync(join(stack.folder, "history.sqlite"), { timeout: 30_000 });
    t.after(() => database.close());
    // The lock stops the recorder, and no reader.
    database.exec("BEGIN IMMEDIATE");
    await realm.create("newcomer", "nina");
    const desk = await open(t, { player: "nina" }, "admin");
    for (const panel of ["Characters", "History"]) {
      await assertShows(desk.panel(panel), /The history is behind, [^.]*\.$/);
    }
    await desk.submit("Erase…", {});
    await assertShows(desk.panel("Erase"), "the characters are not all known");

    database.exec("ROLLBACK");
    await assertShows(desk.panel("Characters"), /^CHARACTERS newcomer Parked$/);
    await assertShows(desk.panel("History"), /Filter \S+ \S+ newcomer got/);
  });

  test("offers each role only what it may do", async (t) => {
    const offers = async (role: string, route: Route) => {
      const desk = await open(t, route, role);
      await assertShows(desk.panel("History"), "created");
      await assertShows(desk.main, "Parked");
      assert.equal(await desk.alert.count(), 0);
      const titles = await desk.main.getByRole("heading", { level: 2 }).allTextContents();
      return titles.filter((title) => ["Grant", "Saves", "Ban", "Erase"].includes(title));
    };
    const [character, player] = [{ character: "hero-26" }, { player: "player-13" }];
    assert.deepEqual(await offers("support", character), ["Ban", "Grant", "Saves"]);
    assert.deepEqual(await offers("support", player), ["Ban"]);
    assert.deepEqual(await offers("server", character), ["Grant"]);
    assert.deepEqual(await offers("admin", player), ["Ban", "Erase"]);
  });

  test("keeps players' text as text, and within 390 px", async (t) => {
    const markup = `<img src=x>&instance=#${"W".repeat(80)}`;
    await realm.create(markup, markup);
    await realm.give(markup, "Ruby", 1, markup);
    await realm.mail(markup, "hero-28", { items: { Ruby: 1 }, subject: markup });
    await realm.admin.call("banSubject", { subject: markup, reason: markup });
    const desk = await open(t, { character: "hero-28" });
    await desk.page.setViewportSize({ width: 390, height: 800 });
    const assertFits = async () => {
      assert.equal(await desk.main.locator("img").count(), 0);
      const outside = await desk.main
        .locator("*")
        .evaluateAll((all) =>
          all
            .filter((each) => each.getBoundingClientRect().right > 390)
            .map((each) => each.tagName),
        );
      assert.deepEqual(outside, []);
    };
    await assertShows(desk.panel("Inbox"), `From ${markup} ${markup}`);
    await assertFits();
    await desk.follow("Inbox", markup);
    await desk.compare("creation");
    await assertShows(desk.panel("Comparison"), "Ruby");
    await assertShows(desk.panel("Ban"), `by ops: ${markup}`);
    await assertShows(desk.panel("History"), `receipt ${markup}`);
    await assertFits();
    await desk.follow("History", "Ruby");
    await assertShows(desk.panel("Owners"), `of player ${markup}`);
    await assertFits();
    await desk.follow("Owners", markup);
    await desk.heading.getByRole("link").click();
    await assertShows(desk.panel("Characters"), `${markup} Parked`);
    await assertFits();
  });

  test("can be worked by keyboard alone", async (t) => {
    const desk = await open(t);
    const { keyboard } = desk.page;
    const tabTo = async (label: string) => {
      const field = desk.page.getByLabel(label, { exact: true });
      await field.waitFor();
      for (let tabs = 0; !(await field.evaluate((each) => each.matches(":focus"))); tabs++) {
        assert.ok(tabs < 20, `${label} is too many tabs away`);
        await keyboard.press("Tab");
      }
    };
    await tabTo("ID");
    await keyboard.type("hero-30\n");
    await desk.page.locator("h1:focus").waitFor();
    await tabTo("Item");
    await keyboard.type("Ruby");
    await tabTo("Receipt");
    await keyboard.type("ticket-6\n");
    await assertShows(desk.panel("Grant"), "Granted 1 Ruby to hero-30");
    await desk.page.reload();
    await desk.page.locator("h1:focus").waitFor();
    await tabTo("Reason");
    await keyboard.type("spam\n");
    await desk.dialog
      .getByRole("button", { name: "Close" })
      .and(desk.page.locator(":focus"))
      .waitFor();
    await keyboard.press("Tab");
    await keyboard.press("Enter");
    await assertShows(desk.panel("Ban"), "player-15 is banned");
  });
});
