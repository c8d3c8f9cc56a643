import assert from "node:assert/strict";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { REPOSITORY, Stack } from "../../clients/typescript/test/harness/stack.ts";
import { until } from "../../clients/typescript/test/harness/until.ts";
import { TRACE_COUNT } from "../src/model/tracer.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack([], [join(REPOSITORY, "examples/arena")]);
const chromium = new Chromium();
const SKILL = { activate: { entity: "hero", ability: "Skill" } };

async function fight(t: TestContext, entity: string) {
  const match = await Match.create(t, stack, { pack: "arena" });
  await match.spawn("hero", "", { archetype: "Hero", position: {}, effects: ["Hammer"] });
  await match.spawn("orc", "", { archetype: "Monster", position: { x: 200 } });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity });
  const tracesLeft = async () =>
    (await match.admin.call("getWorld", { world: match.id })).world?.tracesLeft;
  return { match, desk, tracesLeft };
}

test("a hit leads from the timeline to its explain tree, and on to the pack", async (t) => {
  const { match, desk } = await fight(t, "orc");
  await match.run(SKILL);
  await assertShows(desk.entries(), /hero starts Skill running/);
  await match.advance(1);
  const hit = desk.entries("orc Health 200 → 87.5");
  await assertShows(hit, /hero starts Skill completed [0-9a-f]{8}/);
  assert.equal(await desk.entries().count(), 1);

  await hit.click();
  const explain = desk.panel("Explain");
  await assertShows(explain, /AT 0:00\.000 .* AT 0:00\.400 .*apply SkillDamage to orc/);
  const application = explain.locator("summary", { hasText: "apply SkillDamage to orc" });
  const branch = application.locator("..");
  await assertShows(branch, /= 112\.5, with .*orc Health 200 -> 87\.5/);

  await application.getByRole("link").click();
  await assertShows(
    desk.panel("Pack").locator("div[aria-current=true]"),
    /^SkillDamage:|modifiers/,
  );
  await desk.page.getByRole("link", { name: "Close" }).click();
  await application.getByText("apply SkillDamage").click();
  await assertShows(branch, /^apply SkillDamage to orc[^=]*$/);
});

test("each tick is an entry with a trace of its own", async (t) => {
  const { match, desk } = await fight(t, "orc");
  await match.run({ apply: { effect: "Burn", target: "orc" } });
  await match.advance(2);
  await assertShows(desk.entries("timer"), /^0:02\.000 .*190 → 180 0:01\.000 .*200 → 190$/);
  await desk.entries("200 → 190").click();
  await assertShows(desk.panel("Explain").locator(".trace"), /Burn.* orc Health 200 -> 190/);
});

test("a refusal is in the timeline with its cause, and the filter finds it", async (t) => {
  const { match, desk } = await fight(t, "hero");
  await match.run(SKILL);
  await desk.command("Activate", { Ability: "Skill" });
  await assertShows(desk.alert, /cooldown/);
  await desk.page.getByLabel("Filter events").fill("refused cooldown");
  await assertShows(desk.entries(), /^0:00\.000 \D*Skill\D* refused/);
  assert.equal(await desk.entries().count(), 1);
});

test("a value's tree follows the value", async (t) => {
  const { match, desk } = await fight(t, "hero");
  await desk.press("AttackRate");
  await assertShows(
    desk.panel("Explain"),
    /AttackRate = 130 its base is 30 Hammer from hero: add 100/,
  );
  await match.run({ remove: { effect: "Hammer", target: "hero" } });
  await assertShows(desk.panel("Explain"), /AttackRate = 30 its base is 30$/);
});

test("a dry run is explained, and changes nothing", async (t) => {
  const { match, desk } = await fight(t, "orc");
  await desk.command("Apply", { Effect: "Hurt", Values: "Amount: 37" }, "Dry run");
  await assertShows(desk.panel("Explain"), /A dry run.* accepted .*orc Health 200 -> 163/);
  assert.ok(await match.holds("orc.Health == 200"));
});

test("tracing is renewed while it is on, and stops when it is off", async (t) => {
  const { match, desk, tracesLeft } = await fight(t, "orc");
  assert.equal(await tracesLeft(), TRACE_COUNT);
  await match.set("orc", "Health", 150);
  await match.run({ trace: { count: 1 } });
  await until(async () => (await tracesLeft()) === TRACE_COUNT);

  await desk.page.getByLabel("Trace").uncheck();
  await until(async () => (await tracesLeft()) === 0);
  await match.set("orc", "Health", 140);
  await desk.entries("150 → 140").click();
  await assertShows(desk.panel("Explain"), "This was not traced");
  await desk.command("Set", { Attribute: "Health", Base: "130" });
  await assertShows(desk.panel("Explain"), /Your command completed .*Health 140 -> 130/);
});
