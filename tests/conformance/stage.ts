import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import type { JsonObject } from "@bufbuild/protobuf";
import { until } from "../../clients/typescript/test/harness/until.ts";
import type { Backend, Latency, Link } from "./backends.ts";

const NO_LATENCY: Latency = { roundTripMs: 0, jitterMs: () => 0 };

let stages = 0;

/** Ann's `red` against Bob's `blue`, with Ann's client and their game server. */
export class Stage {
  readonly link: Link;
  readonly world: string;
  readonly entity: string;

  private constructor(link: Link, world: string, entity: string) {
    this.link = link;
    this.world = world;
    this.entity = entity;
  }

  /** Returns once a client that does not follow can predict. */
  static async set(
    t: TestContext,
    backend: Backend,
    { real_time, follows }: { real_time?: boolean; follows?: boolean },
    latency = NO_LATENCY,
  ): Promise<Stage> {
    const world = `match-${++stages}`;
    // Each has a player of its own, since a rate limit is by subject.
    const [player, entity] = [`ann-${world}`, follows ? `red-${world}` : "red"];
    const link = await backend(t, player, follows ? [entity] : [entity, world], latency);
    const stage = new Stage(link, world, entity);
    const make = async (request: JsonObject) =>
      assert.notEqual((await link.call(request)).case, "error");

    const [pack, archetype] = ["pack", "Mage"];
    await make({
      createWorld: { world, pack, clock: real_time ? "CLOCK_REAL_TIME" : "CLOCK_MANUAL" },
    });
    await stage.run({ spawn: { entity: "red", archetype, player, team: 1, position: {} } });
    await stage.run({
      spawn: { entity: "blue", archetype, player: "bob", team: 2, position: { x: 500 } },
    });
    if (follows) {
      await make({ createWorld: { world: `${world}b`, pack, clock: "CLOCK_MANUAL" } });
      await make({ createCharacter: { pack, spawn: { entity, archetype, player } } });
    }
    await link.network("resume");
    if (!follows) await until(() => link.driver.shown("world").length > 0);
    link.driver.lines = [];
    return stage;
  }

  /** Runs a command as the game server, and gives its request ID. */
  async run(command: JsonObject, world = this.world): Promise<string> {
    const reply = await this.link.call({ execute: { world, command } });
    assert.ok(reply.case === "execute" && reply.value.outcome?.accepted, JSON.stringify(command));
    return reply.value.outcome.requestId;
  }

  /** Whether a formula is true on the server. */
  async holds(formula: string): Promise<boolean> {
    const reply = await this.link.call({ evaluate: { world: this.world, formulas: [formula] } });
    const value = reply.case === "evaluate" ? reply.value.values[0]?.kind : undefined;
    assert.ok(value?.case === "boolean", formula);
    return value.value;
  }
}
