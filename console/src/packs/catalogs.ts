import type { Client } from "@arbiter/client";
import { useCallback } from "preact/hooks";
import { useAnswer, usePermissions, type Answer } from "../gateway.ts";
import { Catalog } from "../model/catalog.ts";

/** Takes a pack's ID or name. */
export function useCatalog(pack: string): Answer<Catalog> {
  const { browse } = usePermissions();
  const ask = useCallback(
    async (client: Client) => {
      if (!browse) throw new Error("Only the roles admin and support can read a pack.");
      return Catalog.load(client, pack);
    },
    [browse, pack],
  );
  return useAnswer(ask);
}
