import assert from "node:assert/strict";
import { test } from "node:test";
import type { World } from "@arbiter/client";
import { ending, Match } from "./harness/match.ts";
import { Stack } from "./harness/stack.ts";
import { until } from "./harness/until.ts";

const stack = new Stack();

/** Each line of trace that comes from now on, after its request's ID. */
function tracesOf(world: World): string[] {
  const traces: string[] = [];
  world.on("event", ({ kind, requestId }) => {
    if (kind.case !== "traced") return;
    traces.push(...kind.value.lines.map(({ text }) => `${requestId} ${text}`));
  });
  return traces;
}

test("a server hears the traces that it asks for, and a player neither asks nor hears", async (t) => {
  const match = await Match.duel(t, stack);
  const [server, ann] = [await match.admin.join(match.id), await match.join("ann")];
  const [heard, overheard] = [tracesOf(server), tracesOf(ann.world)];
  const trace = { kind: { case: "trace", value: { count: 10 } } } as const;
  assert.equal(await ending(ann.world.execute(trace)), "error 7");
  assert.equal(await ending(server.execute(trace)), "completed");

  const { requestId } = await ann.world.activate("red", "Sprint");
  await until(() => heard.some((line) => line.startsWith(`${requestId} apply Sprinting`)));
  assert.equal(server.attribute("red", "Speed"), 900);
  await ann.catchUp();
  assert.deepEqual(overheard, []);
});
