import type { Value, Value_ActiveEffect } from "@arbiter/client/api";
import { Fragment, type ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount, formatNumber, formatValue, sortedEntries } from "../model/format.ts";
import { findInstance } from "../model/instances.ts";
import { DefinitionLink, EntityLink } from "./links.tsx";
import { useScene } from "./scene.ts";

// A formula can give a list of every entity.
const MAX_ENTRIES = 100;

/** Any value, with a link for each entity and each piece of content in it. */
export function ValueView({ value }: { value: Value | undefined }) {
  const kind = value?.kind;
  switch (kind?.case) {
    case "entity":
      return kind.value ? <EntityLink id={kind.value} /> : <span class="dim">nobody</span>;
    case "ability":
    case "effect":
    case "item":
    case "archetype":
    case "tag":
      return <Content kind={kind.case} name={kind.value} />;
    case "entities":
      return <Listed items={kind.value.ids} brackets="[]" view={(id) => <EntityLink id={id} />} />;
    case "list":
      return (
        <Listed
          items={kind.value.values}
          brackets="[]"
          view={(each) => <ValueView value={each} />}
        />
      );
    case "map":
      return (
        <Listed
          items={kind.value.entries}
          brackets="{}"
          view={(entry) => (
            <>
              <ValueView value={entry.key} />: <ValueView value={entry.value} />
            </>
          )}
        />
      );
    case "spec": {
      const { effect, source, level } = kind.value;
      return <Use what="spec" kind="effect" name={effect} by={source} level={level} />;
    }
    case "cast": {
      const { ability, caster, level } = kind.value;
      return <Use what="cast" kind="ability" name={ability} by={caster} level={level} />;
    }
    case "activeEffect":
      return <ActiveEffectView {...kind.value} />;
    case "instance":
      return <InstanceView id={kind.value} />;
    case "error":
      return <span class="bad">{kind.value}</span>;
    case "text":
      return <span>“{kind.value}”</span>;
    default:
      return <span>{formatValue(value)}</span>;
  }
}

export function NamedValues({ values }: { values: Record<string, Value> }) {
  return (
    <ul>
      {sortedEntries(values).map(([name, value]) => (
        <li key={name} class="property">
          <span class="dim">{name}</span> <ValueView value={value} />
        </li>
      ))}
    </ul>
  );
}

function Content({ kind, name }: { kind: string; name: string }) {
  return (
    <span class="content" title={kind}>
      <DefinitionLink kind={kind} name={name} />
    </span>
  );
}

function Listed<T>(props: { items: T[]; brackets: string; view: (item: T) => ComponentChildren }) {
  const { items, brackets, view } = props;
  return (
    <span>
      {brackets[0]}
      {items.slice(0, MAX_ENTRIES).map((item, at) => (
        <Fragment key={at}>
          {at > 0 && ", "}
          {view(item)}
        </Fragment>
      ))}
      {items.length > MAX_ENTRIES && ` and ${formatCount(items.length - MAX_ENTRIES)} more`}
      {brackets[1]}
    </span>
  );
}

function Use(props: { what: string; kind: string; name: string; by: string; level: number }) {
  const { what, kind, name, by, level } = props;
  return (
    <span>
      {what} of <Content kind={kind} name={name} /> at level {formatNumber(level)}
      {by && " from "}
      {by && <EntityLink id={by} />}
    </span>
  );
}

function ActiveEffectView({ entity, handle }: Pick<Value_ActiveEffect, "entity" | "handle">) {
  const { world } = useScene().observation;
  const effect = world.entities.get(entity)?.effects.find((each) => each.handle === handle);
  return (
    <span>
      {effect ? <Content kind="effect" name={effect.effect} /> : "an effect that has ended"} on{" "}
      <EntityLink id={entity} />
    </span>
  );
}

function InstanceView({ id }: { id: string }) {
  const { world, beats } = useScene().observation;
  // The search visits every entity, so it is not made at each frame.
  const { found } = useMemo(
    () => ({ found: findInstance(world.entities.values(), id), beats }),
    [beats, id, world],
  );
  return (
    <span>
      {found ? <Content kind="item" name={found.stack.item} /> : "an item"} <code>{id}</code>
      {found ? ", held by " : ", not in this world"}
      {found && <EntityLink id={found.holder} />}
    </span>
  );
}
