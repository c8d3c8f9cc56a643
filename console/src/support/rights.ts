import { usePermissions } from "../gateway.ts";

/** What the gateway lets this token do, beyond reading characters and granting items. */
export function useRights() {
  const { browse, browseAll, manage } = usePermissions();
  return { readPacks: browse, restore: browseAll, ban: browseAll, erase: browseAll && manage };
}
