import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

/** `arbiter up` from the PATH, on free ports and in a folder that goes with it. */
export class LocalArbiter {
  readonly #folder = mkdtempSync(join(tmpdir(), "arena-"));
  readonly #process = spawn(
    "arbiter",
    ["up", "--port=0", "--log-level=warning", "--data", this.#folder],
    { stdio: ["ignore", "pipe", "inherit"] },
  );

  /** Resolves once it has stopped, for whatever reason. */
  readonly stopped = once(this.#process, "exit").finally(() => {
    rmSync(this.#folder, { recursive: true, force: true });
  });

  /** Waits for it to start, and gives the address of its web port. */
  async gateway(): Promise<string> {
    for await (const line of createInterface(this.#process.stdout)) {
      const origin = /^ +web +(http:\/\/[^/]+)/.exec(line)?.[1];
      if (origin) return origin;
    }
    throw new Error("arbiter up did not start");
  }

  async token(role: string, subject: string, world?: string): Promise<string> {
    const who = ["--role", role, "--subject", subject, ...(world ? ["--world", world] : [])];
    const args = ["token", "--data", this.#folder, ...who];
    return (await promisify(execFile)("arbiter", args)).stdout.trim();
  }

  stop(): void {
    this.#process.kill();
  }
}
