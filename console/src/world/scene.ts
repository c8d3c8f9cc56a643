import type { Client } from "@arbiter/client";
import type { Outcome, Value } from "@arbiter/client/api";
import { createContext } from "preact";
import { useCallback, useContext } from "preact/hooks";
import { useAnswer, usePermissions, type Answer } from "../gateway.ts";
import type { Catalog } from "../model/catalog.ts";
import type { Observation } from "../model/observation.ts";
import type { Entry } from "../model/timeline.ts";
import type { Route } from "../route.ts";

/** What the explain panel is about. */
export type Subject =
  | { kind: "entry"; entry: Entry }
  | { kind: "command"; outcome: Outcome; packId: string }
  | { kind: "formula"; formula: string; value: Value | undefined; timeUs: number }
  | { kind: "value"; entity: string; attribute: string };

/** What the panels of a world share. It is replaced each time that they are to be drawn. */
export interface Scene {
  observation: Observation;
  /** Absent while it loads, and for a token that may not read packs. */
  catalog: Catalog | undefined;
  route: Route;
  subject: Subject | undefined;
  explain: (subject: Subject) => void;
}

export const SceneContext = createContext<Scene | undefined>(undefined);

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error("useScene needs a SceneContext above it");
  return scene;
}

/** Whether to offer commands: the token may send them, and the world has not been deleted. */
export function useMayCommand(): boolean {
  const { world } = useScene().observation;
  return usePermissions().command && !world.closedBy;
}

/** As `useAnswer`, for a question about the world. It has no answer while that is not live. */
export function useWorldAnswer<T>(
  ask: (client: Client) => Promise<T>,
  revision: unknown,
): Answer<T | undefined> {
  const isLive = !useScene().observation.problem;
  const askIfLive = useCallback(
    async (client: Client) => (isLive ? ask(client) : undefined),
    [ask, isLive],
  );
  return useAnswer(askIfLive, revision);
}
