// Follows each guide as a reader would, in an empty folder beside the examples.
//
// Every `sh` block runs, and must succeed. A `text` block straight after one has lines that it must
// print, in order, where `...` stands for any text. `arbiter up` stays running, on free ports.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { REPOSITORY, tokensOf } from "./pages.ts";

const GUIDES = [
  "start/sell-an-item.md",
  "design/realm.md",
  "connect/zones.md",
  "operate/patch-a-live-game.md",
  "operate/support.md",
];

class Reader {
  readonly #folder = mkdtempSync(join(tmpdir(), "arbiter-guide-"));
  // Nothing else is inherited, so no command can reach a deployment of the developer's own.
  readonly #env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    ARBITER_REDIS_SERVER: process.env.ARBITER_REDIS_SERVER,
    ARBITER_PORT: "0",
  };
  #stop?: () => Promise<unknown>;

  constructor() {
    for (const example of ["loot", "patch", "realm"]) {
      const path = join("examples", example);
      cpSync(join(REPOSITORY, path), join(this.#folder, path), { recursive: true });
    }
  }

  run(script: string): string {
    const options = { cwd: this.#folder, env: this.#env, timeout: 120_000 };
    return execFileSync("bash", ["--norc", "-ec", script], { ...options, encoding: "utf8" });
  }

  async up(command: string): Promise<void> {
    const up = spawn("bash", ["-c", `exec ${command}`], {
      cwd: this.#folder,
      env: this.#env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(up, "exit");
    this.#stop = () => {
      up.kill();
      return exited;
    };
    for await (const line of createInterface(up.stdout)) {
      const address = /gRPC +(\S+)/.exec(line)?.[1];
      if (!address) continue;
      this.#env.ARBITER_SERVER = address;
      return;
    }
    assert.fail(`${command} stopped`);
  }

  async finish(): Promise<void> {
    await this.#stop?.();
    rmSync(this.#folder, { recursive: true });
  }
}

function assertShows(output: string, expected: string): void {
  const tidy = (text: string) => text.split("\n").map((line) => line.trim().replace(/ +/g, " "));
  let rest = tidy(output);
  for (const line of tidy(expected).filter((each) => each !== "...")) {
    const pattern = line
      .split("...")
      .map((part) => part.replace(/[^\w ]/g, "\\$&"))
      .join(".*");
    const at = rest.findIndex((each) => new RegExp(`^${pattern}$`).test(each));
    assert.ok(at >= 0, `the page shows "${line}", but the commands printed:\n${output}`);
    rest = rest.slice(at + 1);
  }
}

for (const guide of GUIDES) {
  test(`${guide} works as written`, { timeout: 180_000 }, async (t) => {
    const reader = new Reader();
    t.after(() => reader.finish());
    const tokens = tokensOf(readFileSync(join(REPOSITORY, "docs", guide), "utf8"));
    let output: string | undefined;
    let compared = 0;
    for (const token of tokens.filter(({ type }) => type !== "space")) {
      if (token.type === "code" && token.lang === "sh") {
        if (/^arbiter up\b/.test(token.text)) await reader.up(token.text);
        else output = reader.run(token.text);
        continue;
      }
      if (token.type === "code" && token.lang === "text") {
        assert.ok(output !== undefined, `no commands come straight before:\n${token.text}`);
        assertShows(output, token.text);
        compared++;
      }
      output = undefined;
    }
    assert.ok(compared > 0, "the guide shows no output");
  });
}
