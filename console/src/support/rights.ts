import { useGateway } from "../gateway.ts";

/** What the gateway lets this token's role do, beyond reading characters and granting items. */
export function useRights() {
  const role = useGateway().client.identity?.role;
  const isStaff = role === "admin" || role === "support";
  return { readPacks: isStaff, restore: isStaff, ban: isStaff, erase: role === "admin" };
}
