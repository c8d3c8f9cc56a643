import assert from "node:assert/strict";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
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
  #server!: ChildProcess;

  static async start(t: TestContext, port = 0): Promise<Arena> {
    const main = join(import.meta.dirname, "../server/main.ts");
    const server = spawn(process.execPath, [main, `--port=${port}`], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const arena = new Arena();
    arena.#server = server;
    t.after(() => arena.stop());
    let output = "";
    server.stdout.on("data", (data: Buffer) => (output += data.toString()));
    await until(() => /token=\S+\n/.test(output) || server.exitCode !== null);
    assert.equal(server.exitCode, null, "the arena did not start");

    [arena.url = "", arena.consoleUrl = ""] = output.match(/http:\S+/g) ?? [];
    const { origin, hash } = new URL(arena.consoleUrl);
    const token = new URLSearchParams(hash).get("token") ?? "";
    arena.#admin = await connect({ url: origin, token });
    t.after(() => arena.#admin.close());
    return arena;
  }

  get port(): number {
    return Number(new URL(this.url).port);
  }

  async stop(): Promise<void> {
    if (this.#server.kill()) await once(this.#server, "exit");
  }

  /** Suspends one of the two processes while `work` runs. */
  async stall(which: "game server" | "arbiter", work: () => Promise<void>): Promise<void> {
    const parent = String(this.#server.pid);
    // `arbiter up` is its first child.
    const child = () =>
      readFileSync(`/proc/${parent}/task/${parent}/children`, "utf8").split(" ")[0];
    const pid = Number(which === "arbiter" ? child() : parent);
    process.kill(pid, "SIGSTOP");
    try {
      await work();
    } finally {
      process.kill(pid, "SIGCONT");
    }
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
