// The questions that take more than one call.
import { ArbiterError, Code, commands } from "@arbiter/client";
import type { Client, Entity, ItemStack } from "@arbiter/client";
import { LocateEntityResponse_State as State } from "@arbiter/client/api";
import type { Ban, Entry, GetCharacterResponse, LocateEntityResponse } from "@arbiter/client/api";

const LARGEST_PAGE = 1000;

async function unlessMissing<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (thrown) {
    if (thrown instanceof ArbiterError && thrown.code === Code.NOT_FOUND) return undefined;
    throw thrown;
  }
}

export function locate(client: Client, entity: string): Promise<LocateEntityResponse | undefined> {
  return unlessMissing(client.call("locateEntity", { entity }));
}

export interface Character {
  /** Absent if no character has the ID. */
  place?: LocateEntityResponse;
  /** Absent while it is between worlds, and once it is gone. */
  state?: GetCharacterResponse;
}

export async function readCharacter(client: Client, character: string): Promise<Character> {
  const place = await locate(client, character);
  if (place?.state !== State.PARKED && place?.state !== State.IN_WORLD) return { place };
  const state = await client.call("getCharacter", { character });
  // It may have moved between the two calls.
  const isParked = state.world === commands.homeOf(character);
  return {
    place: { ...place, world: state.world, state: isParked ? State.PARKED : State.IN_WORLD },
    state,
  };
}

export async function readItemNames(client: Client, world: string): Promise<string[]> {
  const pack = (await client.call("getWorld", { world })).world?.packId;
  const { outline } = await client.call("getPack", { pack, withOutline: true });
  return outline?.definitions.flatMap(({ kind, name }) => (kind === "item" ? name : [])) ?? [];
}

export async function readBan(client: Client, player: string): Promise<{ ban?: Ban }> {
  let pageToken = "";
  do {
    const page = await client.call("listBans", { pageToken, pageSize: LARGEST_PAGE });
    const ban = page.bans.find(({ subject, server }) => subject === player && !server);
    if (ban) return { ban };
    pageToken = page.nextPageToken;
  } while (pageToken);
  return {};
}

/** Throws rather than give a list that may lack some. */
export async function readAllCharacters(client: Client, player: string): Promise<string[]> {
  const characters: string[] = [];
  let pageToken = "";
  do {
    const request = { player, pageToken, pageSize: LARGEST_PAGE, fresh: true };
    const page = await client.call("listCharacters", request);
    if (page.behind) throw new Error("The history is behind, so the characters are not all known.");
    characters.push(...page.characters);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return characters;
}

export interface Provenance {
  behind: boolean;
  /** The entry by which each owner got it, oldest first. */
  owners: Entry[];
  /** Whether there were owners before those. */
  isPartial: boolean;
  latest?: Entry;
}

export async function readProvenance(client: Client, instance: string): Promise<Provenance> {
  const request = { filter: { instance }, newestFirst: true, pageSize: LARGEST_PAGE, fresh: true };
  const { entries, behind, nextPageToken } = await client.call("listEntries", request);
  const gains = entries.filter(({ amount }) => amount > 0).reverse();
  const owners = gains.filter(({ entity }, at) => entity !== gains[at - 1]?.entity);
  return { behind, owners, isPartial: nextPageToken !== "", latest: entries[0] };
}

export interface Holding {
  /** Absent if the owner does not have it. */
  found?: { stack: ItemStack; place: string };
}

/** Asks the owner itself, since the history can be behind, and has no entry for a merge of stacks. */
export async function readHolding(
  client: Client,
  owner: { entity: string; world: string },
  instance: string,
): Promise<Holding> {
  const reply =
    (await unlessMissing(client.call("getCharacter", { character: owner.entity }))) ??
    (await unlessMissing(client.call("getEntity", owner)));
  return {
    found: reply?.entity && stacksOf(reply.entity).find(({ stack }) => stack.id === instance),
  };
}

function stacksOf({ containers, inbox }: Entity): { stack: ItemStack; place: string }[] {
  const within = (stacks: ItemStack[], place: string): ReturnType<typeof stacksOf> =>
    stacks.flatMap((stack) => [
      { stack, place },
      ...within(Object.values(stack.contents), `${stack.item}, in ${place}`),
    ]);
  return [
    ...Object.entries(containers).flatMap(([name, { stacks }]) =>
      within(Object.values(stacks), name),
    ),
    ...inbox.flatMap(({ goods }) => within(goods?.items ?? [], "the inbox")),
  ];
}
