import { ArbiterError, Code, type Client } from "@arbiter/client";
import { startProbe } from "./probe.ts";
import { findWorld } from "./worlds.ts";

/** What is wrong behind the gateway. */
export interface Health {
  /** With a resolver or Redis, which worlds need. */
  worlds?: string;
  /** With the database. A token that is limited to worlds cannot ask. */
  history?: string;
}

// Whether or not a world has this ID, the reply has to come from a resolver, and so from Redis.
const ANY_WORLD = "console-probe";

/** Reports each change of health, first when worlds have been probed. It returns its `stop`. */
export function watchHealth(client: Client, onChange: (health: Health) => void): () => void {
  let health: Health = {};
  const reporter = (part: keyof Health) => (problem: string | undefined) => {
    if (part in health && health[part] === problem) return;
    health = { ...health, [part]: problem };
    if ("worlds" in health) onChange(health);
  };
  const limits = client.identity?.worlds;
  const world = limits?.[0]?.replace(/\*$/, "-") ?? ANY_WORLD;
  const stops = [startProbe(() => findWorld(client, world), reporter("worlds"))];
  if (!limits) stops.push(startProbe(() => readHistory(client), reporter("history")));
  return () => stops.forEach((stop) => stop());
}

async function readHistory(client: Client): Promise<void> {
  try {
    await client.call("readEntries", { cursor: "now", pageSize: 1 });
  } catch (thrown) {
    const hasNoDatabase =
      thrown instanceof ArbiterError && thrown.code === Code.FAILED_PRECONDITION;
    if (!hasNoDatabase) throw thrown;
  }
}
