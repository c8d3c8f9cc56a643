import type { ComponentChildren } from "preact";
import { usePermissions } from "../gateway.ts";
import type { Place } from "../model/catalog.ts";
import { hrefOf } from "../route.ts";
import { useScene } from "./scene.ts";

export function EntityLink({ id }: { id: string }) {
  const { route } = useScene();
  return <a href={hrefOf({ world: route.world, entity: id })}>{id}</a>;
}

interface PlaceLinkProps {
  place: Place | undefined;
  /** The default is the version that the world has now. */
  packId?: string;
  children: ComponentChildren;
}

/** Opens a pack at a line. */
export function PlaceLink({ place, packId, children }: PlaceLinkProps) {
  const { route, observation } = useScene();
  const { browse } = usePermissions();
  if (!place || !browse) return <span>{children}</span>;
  const { world, entity } = route;
  const pack = packId ?? observation.header.packId;
  const href = hrefOf({ world, entity, pack, file: place.file, line: String(place.line) });
  return (
    <a class="quiet" href={href}>
      {children}
    </a>
  );
}

export function DefinitionLink({ kind, name }: { kind: string; name: string }) {
  const { catalog } = useScene();
  return <PlaceLink place={catalog?.find(kind, name)}>{name}</PlaceLink>;
}
