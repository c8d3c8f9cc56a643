import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { Stack } from "../../clients/typescript/test/harness/stack.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack([], [join(import.meta.dirname, "packs/kinds")]);
const chromium = new Chromium();

async function withMages(t: TestContext) {
  const match = await Match.create(t, stack, { pack: "kinds" });
  for (const id of ["ann", "bob"]) await match.spawn(id, "", { archetype: "Mage" });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  return { match, desk };
}

test("each kind of property can be set, and is shown with its links", async (t) => {
  const { desk } = await withMages(t);
  const properties = desk.panel("Properties");
  for (const [Property, Value, shown] of [
    ["Rank", "5", "5"],
    ["Awake", "true", "true"],
    ["Motto", "Go on", "“Go on”"],
    ["Camp", "{x: 1, y: 2}", "(1, 2)"],
    ["Rival", "{entity: bob}", "bob"],
    ["Reach", "{shape: {kind: sector, length: 5, width: 45}}", "sector(5, 45)"],
    ["Curse", "{spec: {effect: Burn, source: bob, level: 2}}", "spec of Burn at level 2 from bob"],
    ["Favourite", "{ability: Scout}", "Scout"],
    ["Charm", "{effect: Burn}", "Burn"],
    ["Wish", "Gem", "Gem"],
    ["Pet", "{archetype: Mage}", "Mage"],
    ["Element", "{tag: Element.Fire}", "Element.Fire"],
    ["Party", "[{entity: ann}, {entity: bob}]", "[ann, bob]"],
    ["Deck", "[Scout, Rest]", "[Scout, Rest]"],
    ["Threat", "{map: {{entity: bob}: 7}}", "{bob: 7}"],
  ] as const) {
    await desk.command("Property", { Property, Value });
    await assertShows(properties, `${Property} ${shown}`);
  }
  await desk.command("Property", { Property: "Rival", Value: "{entiti: bob}" });
  await assertShows(desk.alert, /value: write a value.*entiti/);

  await properties.getByRole("link", { name: "Rest" }).click();
  await assertShows(desk.panel("Pack").locator("div[aria-current=true]"), /^Rest:/);
  await desk.page.getByRole("link", { name: "Close" }).click();
  await properties.getByRole("listitem").filter({ hasText: "Threat" }).getByText("bob").click();
  await assertShows(desk.panel("Entity").getByRole("heading", { level: 3 }), "bob");
});

test("instances, casts and lists go into a cast, and show in its result and its tree", async (t) => {
  const { match, desk } = await withMages(t);
  await assertShows(desk.panel("Inventory"), "Ring · bonus 5 · maker “ann” · spell Scout");
  const { entity } = await match.admin.call("getEntity", { world: match.id, entity: "ann" });
  const ring = entity?.containers.Bag?.stacks[0]?.id ?? "";
  const Parameters = `ring: {instance: ${ring}}, deck: [Scout]`;
  await desk.command("Activate", { Ability: "Remember", Parameters });
  const explain = desk.panel("Explain");
  await assertShows(explain, `RESULT friend ann kept Ring ${ring}, held by ann spells [Scout]`);
  await assertShows(explain, "ann LastCast = cast of Remember at level 1 from ann");
  await assertShows(desk.panel("Properties"), `Heirloom Ring ${ring}, held by ann`);

  await explain.getByRole("link", { name: "ability(Scout)" }).first().click();
  await assertShows(desk.panel("Pack").locator("div[aria-current=true]"), /^Scout:/);
});

test("a formula gives any value, or says what is wrong with it", async (t) => {
  const { match, desk } = await withMages(t);
  await match.run({ apply: { target: "bob", effect: "Burn" } });
  await desk.command("Formula", { Formula: "bob.effects()" }, "Evaluate");
  await assertShows(desk.panel("Explain"), "[Burn on bob]");
  await match.advance(6);
  await assertShows(desk.panel("Explain"), "AT 0:00.000 [an effect that has ended on bob]");
  await desk.command("Formula", { Formula: "ann.Helth" }, "Evaluate");
  await assertShows(desk.panel("Explain"), /did you mean "Health"/);
});
