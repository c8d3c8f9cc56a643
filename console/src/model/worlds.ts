import { ArbiterError, Code, type Client } from "@arbiter/client";
import type { World } from "@arbiter/client/api";
import { byName } from "./format.ts";

const PAGE_SIZE = 1000;

export async function readWorld(client: Client, id: string): Promise<World> {
  const { world } = await client.call("getWorld", { world: id });
  if (!world) throw new Error("the gateway's reply has no world");
  return world;
}

/** Nothing, if there is no such world. */
export async function findWorld(client: Client, id: string): Promise<World | undefined> {
  return readWorld(client, id).catch((thrown: unknown) => {
    if (thrown instanceof ArbiterError && thrown.code === Code.NOT_FOUND) return undefined;
    throw thrown;
  });
}

/** Reads a world again, and throws if its ID has come to name another. */
export async function rereadWorld(client: Client, known: World): Promise<World> {
  const world = await readWorld(client, known.id);
  if (world.createdAtUs === known.createdAtUs) return world;
  throw new Error(`“${known.id}” was deleted meanwhile, and a new world has its ID`);
}

export interface WorldQuery {
  prefix: string;
  withHomes: boolean;
  /** The most pages of 1,000 to read for each prefix. */
  pages: number;
}

export interface Listing {
  ids: string[];
  hasMore: boolean;
}

/** The worlds that start with a prefix, among those that the client's token is for. */
export async function listWorlds(client: Client, query: WorldQuery): Promise<Listing> {
  const patterns = client.identity?.worlds ?? ["*"];
  const parts = await Promise.all(patterns.map((each) => listPattern(client, each, query)));
  return {
    ids: [...new Set(parts.flatMap(({ ids }) => ids))].sort(byName),
    hasMore: parts.some(({ hasMore }) => hasMore),
  };
}

async function listPattern(client: Client, pattern: string, query: WorldQuery): Promise<Listing> {
  const none = { ids: [], hasMore: false };
  if (!pattern.endsWith("*")) {
    const exists = pattern.startsWith(query.prefix) && (await findWorld(client, pattern));
    return exists ? { ids: [pattern], hasMore: false } : none;
  }
  const covered = pattern.slice(0, -1);
  if (query.prefix.startsWith(covered)) return listPages(client, query);
  return covered.startsWith(query.prefix) ? listPages(client, { ...query, prefix: covered }) : none;
}

async function listPages(client: Client, { pages, ...filter }: WorldQuery): Promise<Listing> {
  const ids: string[] = [];
  let pageToken = "";
  do {
    const page = await client.call("listWorlds", { ...filter, pageSize: PAGE_SIZE, pageToken });
    ids.push(...page.worlds);
    pageToken = page.nextPageToken;
  } while (pageToken && --pages > 0);
  return { ids, hasMore: pageToken !== "" };
}
