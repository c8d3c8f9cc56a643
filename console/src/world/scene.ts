import type { Outcome } from "@arbiter/client/api";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Catalog } from "../model/catalog.ts";
import type { Observation } from "../model/observation.ts";
import type { Entry } from "../model/timeline.ts";
import type { Route } from "../route.ts";

/** What the explain panel is about. */
export type Subject =
  | { kind: "entry"; entry: Entry }
  | { kind: "command"; outcome: Outcome }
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
