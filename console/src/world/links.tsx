import type { ComponentChildren } from "preact";
import type { Kind, Place } from "../model/catalog.ts";
import { hrefOf } from "../route.ts";
import { useScene } from "./scene.ts";

export function EntityLink({ id }: { id: string }) {
  const { route } = useScene();
  return <a href={hrefOf({ world: route.world, entity: id })}>{id}</a>;
}

/** Opens the world's pack at a line. */
export function PlaceLink(props: { place: Place | undefined; children: ComponentChildren }) {
  const { route, catalog } = useScene();
  if (!props.place || !catalog) return <span>{props.children}</span>;
  const { file, line } = props.place;
  const href = hrefOf({ ...route, pack: catalog.packId, file, line: String(line) });
  return (
    <a class="quiet" href={href}>
      {props.children}
    </a>
  );
}

export function DefinitionLink({ kind, name }: { kind: Kind; name: string }) {
  const { catalog } = useScene();
  return <PlaceLink place={catalog?.find(kind, name)}>{name}</PlaceLink>;
}
