import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "@arbiter/client";
import { Match } from "./harness/match.ts";
import { Stack } from "./harness/stack.ts";
import { until } from "./harness/until.ts";

const stack = new Stack();

test("a character logs out of one world, and in to another", async (t) => {
  const camp = await Match.create(t, stack, { pack: "loot" });
  const cave = await Match.create(t, stack, { pack: "loot" });
  await camp.spawn("ann", "ann", { archetype: "Adventurer", position: {} });
  const from = await camp.admin.join(camp.id);
  const to = await camp.admin.join(cave.id);

  assert.equal((await from.execute(commands.park("ann"))).status, "completed");
  assert.equal(from.entities.has("ann"), false);
  const home = await camp.admin.join(commands.homeOf("ann"));
  const login = commands.transfer("ann", cave.id, { x: 7 });
  assert.equal((await home.execute(login)).status, "completed");
  await until(() => to.entities.get("ann")?.position?.x === 7);
});
