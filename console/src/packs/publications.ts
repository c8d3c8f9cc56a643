import type { Client } from "@arbiter/client";
import type { Publication } from "@arbiter/client/api";
import { useCallback } from "preact/hooks";
import { useAnswer, type Answer } from "../gateway.ts";
import { permissionsOf } from "../model/permissions.ts";
import { resolvePack } from "../model/upgrades.ts";
import { useBeat } from "../parts/beat.ts";

async function list(client: Client): Promise<Publication[]> {
  if (!permissionsOf(client.identity).browseAll) return [];
  return (await client.call("listPacks", { pageSize: 1000 })).packs;
}

/** The newest packs, kept up to date. A token that may not list them gets none. */
export function usePublications(): Answer<Publication[]> {
  return useAnswer(list, useBeat());
}

/** The names that stand for those packs. */
export function namesOf(packs: Publication[] = []): string[] {
  return packs.flatMap(({ name, current }) => (name && current ? name : []));
}

/** The ID of the pack that a name stands for, kept up to date. */
export function useCurrentVersion(name: string): Answer<string | undefined> {
  const ask = useCallback(
    async (client: Client) => {
      if (!name) return undefined;
      // The list is tried first, since reading a pack brings all of its files.
      const listed = (await list(client)).find((each) => each.name === name && each.current);
      return (listed ?? (await resolvePack(client, name))).packId;
    },
    [name],
  );
  return useAnswer(ask, useBeat());
}
