// Takes the screenshot in the guide to support.
import { join } from "node:path";
import { test } from "node:test";
import { REPOSITORY, Stack } from "../../../clients/typescript/test/harness/stack.ts";
import { assertShows, Chromium } from "./chromium.ts";
import { SupportDesk } from "./support-desk.ts";
import { Realm } from "./support-realm.ts";

const stack = new Stack([], [join(REPOSITORY, "examples/realm")]);
const chromium = new Chromium();

test("screenshot", async (t) => {
  const realm = await Realm.open(stack);
  t.after(() => realm.close());
  await realm.create("brienne", "ann");
  await realm.create("merlin", "bob", "Mage");
  await realm.give("merlin", "Ash Sword of Dawn");
  await realm.give("brienne", "Fine Ash Sword", 1, "order-1042");
  await realm.logIn("brienne");
  const instances = [await realm.instanceOf("merlin", "Ash Sword of Dawn")];
  await realm.mail("merlin", "brienne", { instances, price: { Gold: 40 }, subject: "As agreed" });
  await realm.mail("brienne", "merlin", { items: { "Small Potion": 2 }, amounts: { Gold: 5 } });

  const staff = { url: stack.url, token: stack.token("support", "sam") };
  const desk = await SupportDesk.signIn(t, chromium, staff, { character: "brienne" });
  await desk.submit("Grant", { Item: "Ruby", Count: "2", Receipt: "ticket-881" });
  await assertShows(desk.panel("History"), "ticket-881");
  await assertShows(desk.panel("Receipts"), "ticket-881");
  await desk.page.screenshot({ path: join(REPOSITORY, "docs/images/support.png") });
});
