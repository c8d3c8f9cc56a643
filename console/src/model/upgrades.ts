import type { Client } from "@arbiter/client";
import type { World } from "@arbiter/client/api";
import { messageOf } from "./format.ts";
import { isOutage } from "./probe.ts";
import { findWorld, listWorlds, rereadWorld } from "./worlds.ts";

const READS_AT_ONCE = 16;

/** A pack as it was asked for, by name or ID, and the version that this stood for at its review. */
export interface Target {
  pack: string;
  packId: string;
}

export async function resolvePack(client: Client, pack: string): Promise<Target> {
  return { pack, packId: (await client.call("getPack", { pack })).packId };
}

/** Gives a world the very version that was reviewed, unless the world has changed since. */
export async function upgrade(client: Client, reviewed: World, target: Target): Promise<void> {
  const world = await rereadWorld(client, reviewed);
  if (world.packId !== reviewed.packId) throw new Error("it has had another upgrade meanwhile");
  // Only an upgrade by name makes the world follow that name.
  const isNewName = target.pack !== target.packId && target.pack !== world.packName;
  if (isNewName && (await resolvePack(client, target.pack)).packId !== target.packId) {
    throw new Error(`“${target.pack}” has been published again. Review it once more`);
  }
  await client.call("upgradeWorld", {
    world: world.id,
    pack: isNewName ? target.pack : target.packId,
  });
}

/** Which worlds an upgrade of many would take. */
export interface Plan {
  target: Target;
  worlds: World[];
  /** How many have that version already. */
  current: number;
  /** How many are left out, since they follow another name or none. */
  others: number;
}

export interface Selection {
  prefix: string;
  pack: string;
  /** Whether to take worlds that do not follow the name `pack`. */
  withOthers: boolean;
}

/** How a long job tells how far it is, and is stopped. */
export interface Job {
  signal: AbortSignal;
  onProgress: (done: number, total: number) => void;
}

export async function planUpgrades(client: Client, selection: Selection, job: Job): Promise<Plan> {
  const { prefix, pack, withOthers } = selection;
  const target = await resolvePack(client, pack);
  const { ids } = await listWorlds(client, { prefix, withHomes: false, pages: Infinity });
  const plan: Plan = { target, worlds: [], current: 0, others: 0 };
  for (let done = 0; done < ids.length; done += READS_AT_ONCE) {
    job.signal.throwIfAborted();
    job.onProgress(done, ids.length);
    const reads = ids.slice(done, done + READS_AT_ONCE).map((id) => findWorld(client, id));
    for (const world of await Promise.all(reads)) {
      if (!world) continue;
      if (world.packName !== pack && !withOthers) plan.others++;
      else if (world.packId === target.packId) plan.current++;
      else plan.worlds.push(world);
    }
  }
  return plan;
}

export interface Report {
  upgraded: number;
  failures: { world: string; why: string }[];
  /** How many were not tried, since the job was stopped or the backend went away. */
  untried: number;
}

/** It takes one world at a time, since an upgrade holds up the others of its resolver. */
export async function upgradeAll(client: Client, plan: Plan, job: Job): Promise<Report> {
  const report: Report = { upgraded: 0, failures: [], untried: plan.worlds.length };
  for (const [done, world] of plan.worlds.entries()) {
    if (job.signal.aborted || client.state.status !== "open") break;
    job.onProgress(done, plan.worlds.length);
    report.untried--;
    try {
      await upgrade(client, world, plan.target);
      report.upgraded++;
    } catch (thrown) {
      const doubt = isOutage(thrown) ? "it may or may not have been upgraded: " : "";
      report.failures.push({ world: world.id, why: doubt + messageOf(thrown) });
      if (doubt) break;
    }
  }
  return report;
}
