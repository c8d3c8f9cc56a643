import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock, Code } from "@arbiter/client";
import { ending, Match } from "./harness/match.ts";
import { Stack } from "./harness/stack.ts";
import { Tap } from "./harness/tap.ts";
import { until } from "./harness/until.ts";

const stack = new Stack();

test("entities and their lasting cues come and go with interest", async (t) => {
  const match = await Match.duel(t, stack);
  await match.run({ activate: { entity: "blue", ability: "Sprint" } });
  const ann = await match.join("ann", 0, { interest: { around: "red", radius: 100 } });
  assert.ok(!ann.world.entities.has("blue"));
  ann.world.on("appeared", ({ id }) => ann.cues.push(`${id} appeared`));
  ann.world.on("gone", ({ id }) => ann.cues.push(`${id} gone`));
  const visit = ["blue appeared", "blue added Sprint", "blue removed Sprint", "blue gone"];
  for (const x of [50, 200]) await match.run({ move: { positions: { blue: { x } } } });
  await ann.catchUp();
  assert.deepEqual(ann.cues.splice(0), visit);

  await ann.world.setInterest({ entities: ["blue"] });
  await ann.world.setInterest(undefined);
  await ann.world.setInterest({ around: "red", radius: 1 });
  assert.deepEqual(ann.cues, visit);
  await assert.rejects(ann.world.setInterest({ around: "red", radius: -1 }), {
    code: Code.INVALID_ARGUMENT,
  });
  await ann.catchUp();
  assert.deepEqual(ann.cues, visit);
});

for (const encoding of [undefined, "json"] as const) {
  test(`positions come whole, thinned or not at all, in ${encoding ?? "binary by default"}`, async (t) => {
    const match = await Match.duel(t, stack);
    const tap = new Tap();
    const whole = await match.join("ann", 0, { encoding, WebSocket: tap.WebSocket });
    const thinned = await match.join("ann", 0, { encoding, positionIntervalMs: 300 });
    const without = await match.join("ann", 0, { encoding, omitPositions: true });
    const heard: [number, string][] = [];
    whole.world.on("event", ({ kind, requestId }) => {
      if (kind.case === "moved") heard.push([kind.value.x, requestId]);
    });
    const places = [Math.fround(0.1), 0.1, 7];
    for (const x of places) await match.run({ move: { positions: { blue: { x }, red: { x } } } });
    const xOf = ({ world }: typeof whole) => world.entities.get("blue")?.position?.x;
    await until(() => xOf(whole) === 7 && xOf(thinned) === 7);
    assert.deepEqual(
      heard.map(([x]) => x),
      places.flatMap((x) => [x, x]),
    );
    assert.ok(heard.every(([, request]) => request.length === 32));
    await without.catchUp();
    assert.equal(without.world.entities.get("blue")?.id, "blue");
    assert.equal(xOf(without), undefined);
    assert.equal(tap.frames.binary, encoding ? 0 : tap.received.length);
  });
}

test("commands on either side of a change of interest show once", async (t) => {
  const ann = await (await Match.duel(t, stack)).join("ann", 100);
  const sprint = ann.world.activate("red", "Sprint");
  const changed = ann.world.setInterest({ entities: [] });
  const slide = ann.world.activate("red", "Slide");
  await changed;
  assert.deepEqual([await ending(sprint), await ending(slide)], ["completed", "completed"]);
  assert.deepEqual(ann.shown("red.Mana"), [90, 85]);
  assert.deepEqual(ann.cues, ["red added Sprint", "red executed Slide"]);
});

test("a follower first hears what is already there", async (t) => {
  const match = await Match.duel(t, stack);
  await match.run({ activate: { entity: "blue", ability: "Sprint" } });
  const ann = await match.join("ann");
  const [entities, playing] = [new Set<string>(), new Map<number, string>()];
  ann.world.follow("appeared", ({ id }) => entities.add(id));
  ann.world.follow("cue", ({ id, phase, tag }) =>
    phase === "added" ? playing.set(id, tag) : playing.delete(id),
  );
  assert.ok(entities.has("blue"));
  assert.deepEqual([...playing.values()], ["GameplayCue.Sprint"]);
  await match.advance(3);
  await until(() => playing.size === 0);
});

test("a replica built from events equals a fresh snapshot", async (t) => {
  const match = await Match.duel(t, stack, { pack: "edge" });
  const world = await match.admin.join(match.id);
  const heard = new Set<string>();
  const parts = [
    "position",
    "facing",
    "ties",
    "property",
    "grant",
    "effect",
    "run",
    "gone",
  ] as const;
  for (const part of parts) world.on(part, () => heard.add(part));
  await match.run({ move: { positions: { red: { y: 4 } }, facings: { red: { x: 1 } } } });
  await match.run({ modify: { entity: "red", team: 3, properties: { Note: { text: "hi" } } } });
  await match.run({ setLevel: { entity: "red", ability: "Buy", level: 2 } });
  await match.run({ revoke: { entity: "red", ability: "Mark" } });
  await match.run({ apply: { effect: "Aura", target: "red" } });
  await match.run({ edit: { effect: "Aura", target: "red", remaining: "1s" } });
  await match.run({ activate: { entity: "red", ability: "Ask" } });
  await match.spawn("green", "", { archetype: "Mage", tags: ["State.Warded"] });
  await match.spawn("stone", "", { attributeSets: ["Mage"] });
  await match.run({ removeAttributes: { entity: "stone", set: "Mage" } });
  await world.execute({ kind: { case: "despawn", value: { entity: "blue" } } });
  assert.deepEqual(world.entities, (await match.admin.join(match.id)).entities);
  assert.deepEqual(heard, new Set(parts));
});

test("a commit or a snapshot in pieces is shown whole", async (t) => {
  const match = await Match.duel(t, stack, { pack: "edge" });
  const tap = new Tap();
  const [client] = await match.connect(0, {
    token: stack.token("server", "zone"),
    WebSocket: tap.WebSocket,
  });
  const world = await client.join(match.id);
  const sizes: number[] = [];
  world.on("change", () => sizes.push(world.entities.size));
  const total = world.entities.size + 600;
  const properties = { Note: { text: "x".repeat(4000) } };
  const commands = Array.from({ length: 600 }, (_, n) => ({
    spawn: { entity: `${n}`, properties },
  }));
  await match.run({ atomic: { commands } });
  await until(() => sizes.length > 0);
  assert.deepEqual(sizes, [total]);
  const pieces = () =>
    tap.received.filter((text) => text.includes('"watch"') && !text.includes('"cursor"')).length;
  const piecesOfCommit = pieces();
  assert.deepEqual((await client.join(match.id)).entities, world.entities);
  assert.ok(piecesOfCommit > 0 && pieces() > piecesOfCommit);
});

test("a cooldown runs down with a manual clock", async (t) => {
  const match = await Match.duel(t, stack);
  const ann = await match.join("ann");
  const left = () => {
    const cooldown = ann.world.entities
      .get("red")
      ?.effects.find((e) => e.effect === "cooldown(Bolt)");
    return cooldown && ann.world.remainingUs(cooldown);
  };
  const request = ann.world.activate("red", "Bolt", { targets: ["blue"] });
  assert.equal(left(), 2_000_000);
  await ann.catchUp();
  await match.advance(0.5);
  await request;
  assert.deepEqual([ann.world.timeUs, left()], [500_000, 1_500_000]);
});

test("real time passes between messages, unless it is paused", async (t) => {
  const match = await Match.duel(t, stack, { clock: Clock.REAL_TIME });
  const ann = await match.join("ann");
  ann.proxy.hold("down");
  const start = ann.world.timeUs;
  await until(() => ann.world.timeUs > start + 10_000);
  ann.proxy.resume();
  await match.run({ setClock: { paused: true } });
  await ann.catchUp();
  const { world } = await match.admin.call("getWorld", { world: match.id });
  assert.equal(ann.world.timeUs, Number(world?.timeUs));
});

test("no command is sent while a snapshot is awaited, which might or might not have it", async (t) => {
  const tap = new Tap();
  const ann = await (await Match.duel(t, stack)).join("ann", 0, { WebSocket: tap.WebSocket });
  const changed = ann.world.setInterest({ entities: [] });
  const request = ann.world.activate("red", "Sprint");
  assert.ok(!tap.sent.some((text) => text.includes("execute")));
  await changed;
  assert.equal(await ending(request), "completed");
  assert.deepEqual(ann.shown("red.Mana"), [90]);
});

test("a snapshot in the middle of a watch does not double a prediction", async (t) => {
  const match = await Match.duel(t, stack);
  const tap = new Tap();
  const ann = await match.join("ann", 0, { WebSocket: tap.WebSocket });
  ann.proxy.hold("down");
  const request = ann.world.activate("red", "Sprint");
  await until(() => match.holds("red.Mana == 90"));
  // A second client's watch has the same ID, and its snapshot has the sprint.
  await match.join("ann", 0, { WebSocket: tap.WebSocket });
  tap.deliver(tap.received.findLast((text) => text.includes('"snapshot"')) ?? "");
  ann.proxy.resume();
  assert.equal(await ending(request), "completed");
  assert.deepEqual([ann.shown("red.Mana"), ann.cues], [[90], ["red added Sprint"]]);
});
