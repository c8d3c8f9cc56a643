import type { Client } from "@arbiter/client";
import type { Publication } from "@arbiter/client/api";
import { useAnswer, type Answer } from "../gateway.ts";
import { useBeat } from "../parts/beat.ts";

async function list(client: Client): Promise<Publication[]> {
  return (await client.call("listPacks", { pageSize: 1000 })).packs;
}

/** The newest packs, kept up to date. */
export function usePublications(): Answer<Publication[]> {
  return useAnswer(list, useBeat());
}
