import type { Identity } from "@arbiter/client";

/** What the gateway lets a token do, so that the console offers nothing else. */
export interface Permissions {
  /** To send commands to a world, which includes tracing it and moving its clock. */
  command: boolean;
  /** To create, upgrade and delete worlds. */
  manage: boolean;
  /** To list worlds, and to read and compare packs. */
  browse: boolean;
  /** To list all packs, and the busiest worlds. */
  browseAll: boolean;
}

export function permissionsOf(identity: Identity | undefined): Permissions {
  const role = identity?.role;
  const browse = role === "admin" || role === "support";
  return {
    command: role === "admin" || role === "server",
    manage: role === "admin",
    browse,
    browseAll: browse && !identity?.worlds,
  };
}
