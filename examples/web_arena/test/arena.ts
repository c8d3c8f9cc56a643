import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { connect, type Client } from "@arbiter/client";
import { CommandSchema } from "@arbiter/client/api";
import { fromJson, type JsonObject } from "@bufbuild/protobuf";
import type { Locator, Page } from "playwright-core";
import { until } from "../../../clients/typescript/test/harness/until.ts";
import type { Side } from "../motion.ts";

/** The example as `./dev arena` runs it, for one test. */
export class Arena {
  url = "";
  consoleUrl = "";
  #admin!: Client;

  static async start(t: TestContext): Promise<Arena> {
    const main = join(import.meta.dirname, "../server/main.ts");
    const server = spawn(process.execPath, [main, "--port=0"], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    t.after(async () => server.kill() && once(server, "exit"));
    let output = "";
    server.stdout.on("data", (data: Buffer) => (output += data.toString()));
    await until(() => /token=\S+\n/.test(output) || server.exitCode !== null);
    assert.equal(server.exitCode, null, "the arena did not start");

    const arena = new Arena();
    [arena.url = "", arena.consoleUrl = ""] = output.match(/http:\S+/g) ?? [];
    const { origin, hash } = new URL(arena.consoleUrl);
    const token = new URLSearchParams(hash).get("token") ?? "";
    arena.#admin = await connect({ url: origin, token });
    t.after(() => arena.#admin.close());
    return arena;
  }

  /** Runs a command, given as the API's JSON, as an admin. */
  async run(json: JsonObject): Promise<void> {
    const command = fromJson(CommandSchema, json);
    const { outcome } = await this.#admin.call("execute", { world: "arena", command });
    assert.ok(outcome?.accepted, outcome?.refusal?.message);
  }

  async holds(formula: string): Promise<boolean> {
    const { values } = await this.#admin.call("evaluate", { world: "arena", formulas: [formula] });
    assert.equal(values[0]?.kind.case, "boolean", JSON.stringify(values[0]));
    return values[0].kind.value;
  }

  /** Holds a key until Arbiter finds the formula true. */
  async walk(page: Page, key: string, formula: string): Promise<void> {
    await page.keyboard.down(key);
    await until(() => this.holds(formula));
    await page.keyboard.up(key);
  }
}

export function seatOf(page: Page, side: Side): Locator {
  return page.getByRole("region", { name: side });
}

export function setLatency(page: Page, side: Side, ms: number): Promise<void> {
  return seatOf(page, side).getByRole("slider").fill(String(ms));
}
