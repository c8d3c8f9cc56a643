import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { connect } from "@arbiter/client";
import { Match } from "../../clients/typescript/test/harness/match.ts";
import { Stack } from "../../clients/typescript/test/harness/stack.ts";
import { until } from "../../clients/typescript/test/harness/until.ts";
import { assertShows, Chromium } from "./harness/chromium.ts";
import { Desk } from "./harness/desk.ts";

const stack = new Stack([], []);
const chromium = new Chromium();

async function chartOfHealth(t: TestContext) {
  const admin = await connect({ url: stack.url, token: stack.token("admin", "host") });
  t.after(() => admin.close());
  const publish = (max: number) => {
    const text = `attribute_sets: {Life: {Health: {base: 100, max: ${max}}}}`;
    return admin.call("publishPack", { name: "life", files: [{ path: "pack.yaml", text }] });
  };
  await publish(1e7);
  const match = await Match.create(t, stack, { pack: "life" });
  await match.spawn("ann", "", { attributeSets: ["Life"] });
  const desk = await Desk.open(t, chromium, stack, { world: match.id, entity: "ann" });
  await assertShows(desk.panel("Chart"), "least 100, most 100");
  return { match, desk, publish };
}

/** Points at the middle of each second of the chart, and checks what it reads. */
async function assertReadings(desk: Desk, readings: string[]): Promise<void> {
  await assertShows(desk.toolbar, `0:0${readings.length}.000`);
  const plot = desk.panel("Chart").locator(".u-over");
  for (const [second, reading] of readings.entries()) {
    const { width = 0 } = (await plot.boundingBox()) ?? {};
    await plot.hover({ position: { x: (width * (second + 0.5)) / readings.length, y: 20 } });
    await assertShows(desk.panel("Chart"), `Health ${reading} at 0:0${second}.`);
  }
}

test("the chart follows a respawn, a trip to another world and an upgrade", async (t) => {
  const { match, desk, publish } = await chartOfHealth(t);
  const other = await Match.create(t, stack, { pack: "life" });
  const steps = [
    () => match.set("ann", "Health", 20),
    () => match.run({ despawn: { entity: "ann" } }),
    () => match.spawn("ann", "", { attributeSets: ["Life"] }),
    () => match.run({ transfer: { entity: "ann", to: other.id } }),
    async () => {
      await other.set("ann", "Health", 70);
      await other.run({ transfer: { entity: "ann", to: match.id } });
    },
    async () => {
      await publish(50);
      await match.admin.call("upgradeWorld", { world: match.id, pack: "life" });
    },
  ];
  for (const step of steps) {
    await step();
    await match.advance(1);
  }
  await assertReadings(desk, ["20", "no value", "100", "no value", "70", "50"]);
});

test("labels in the millions fit on the chart", async (t) => {
  const { match, desk } = await chartOfHealth(t);
  const canvas = desk.panel("Chart").locator("canvas");
  const leftEdges = await canvas.evaluateHandle((element: HTMLCanvasElement) => {
    const edges: Record<string, number> = {};
    const pen = element.getContext("2d");
    if (pen) pen.fillText = (text, x) => (edges[text] = x - pen.measureText(text).width);
    return edges;
  });
  await match.advance(1);
  await match.set("ann", "Health", 2_500_000);
  await until(async () => "2,000,000" in (await leftEdges.jsonValue()));
  assert.ok(((await leftEdges.jsonValue())["2,000,000"] ?? -1) >= 0);
});
