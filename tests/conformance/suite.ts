import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { suite, test } from "node:test";
import { parse } from "yaml";
import { Stack } from "../../clients/typescript/test/harness/stack.ts";
import { gateway, library, type Backend } from "./backends.ts";
import { play, type Session } from "./session.ts";
import { tap } from "./tapping.ts";

export const PACK = join(import.meta.dirname, "pack");
const SESSIONS = join(import.meta.dirname, "sessions");
const SEEDS = Number(process.env.ARBITER_SEEDS ?? 6);

type Drivers = [name: string, command: string[]][];

/** Declares the suite's tests for drivers over a gateway, and for drivers that host the library. */
export function conform(online: Drivers, local: Drivers): void {
  const stack = new Stack([], [PACK]);
  const backends = new Map<string, Backend>([
    ...online.map(([name, command]) => [name, gateway(stack, command)] as const),
    ...local.map(([name, command]) => [`${name}, local`, library(stack, PACK, command)] as const),
  ]);
  // The retries take longest, so they start first.
  const files = readdirSync(SESSIONS).sort().reverse();
  const sessions = files.flatMap((file) =>
    Object.entries(parse(readFileSync(join(SESSIONS, file), "utf8")) as Record<string, Session>),
  );
  suite("conformance", { concurrency: 8 }, () => {
    for (const [title, session] of sessions) {
      for (const [name, backend] of backends)
        test(`${name}: ${title}`, (t) => play(t, backend, session));
    }
    for (let seed = 1; seed <= SEEDS; seed++) {
      for (const [name, backend] of backends)
        test(`${name}: tapping, with the seed ${seed}`, (t) => tap(t, backend, seed));
    }
  });
}
