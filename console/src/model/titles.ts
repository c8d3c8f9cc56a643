import { TraceLine_Kind, type Event } from "@arbiter/client/api";
import { sentenceOf } from "./describe.ts";
import type { Entry } from "./timeline.ts";

/** What an entry is, and the event that says so, if one does. */
export interface Title {
  text: string;
  event?: Event;
}

/** No event says which command caused it, so this takes the most telling sign that the entry has. */
export function titleOf(entry: Entry): Title {
  const { events, traces } = entry;
  const opening = traces[0]?.lines.find(({ kind }) => kind !== TraceLine_Kind.NOTE);
  const first = (...cases: Event["kind"]["case"][]) =>
    events.find(({ kind }) => cases.includes(kind.case));

  const upheaval = first("leavingFor", "packChanged", "worldDeleted");
  if (upheaval) return titleFrom(upheaval);

  const write = opening?.kind === TraceLine_Kind.WRITE && first("attributeChanged");
  if (write) return titleFrom(write);

  const start = first("spawned", "abilityStarted");
  const expiry = events.find(({ kind }) => kind.case === "effectRemoved" && kind.value.expired);
  // An ability that the opening rule does not name is only a reaction to that rule.
  const ability = start?.kind.case === "abilityStarted" ? start.kind.value.ability : undefined;
  const isRule = opening?.kind === TraceLine_Kind.RULE;
  if (start && (!isRule || (ability && opening.text.includes(ability)))) {
    return itemMoveIn(events.slice(0, events.indexOf(start))) ?? titleFrom(start);
  }
  if (expiry) return titleFrom(expiry);
  if (isRule) return { text: opening.text };
  if (events[0]) return itemMoveIn(events) ?? titleFrom(events[0]);
  return { text: opening?.text ?? "A request" };
}

function titleFrom(event: Event): Title {
  return { text: sentenceOf(event), event };
}

function itemMoveIn(events: Event[]): Title | undefined {
  const changes = events.flatMap(({ kind, entity }) =>
    kind.case === "itemRemoved" || kind.case === "itemAdded"
      ? { ...kind.value, entity, isAdded: kind.case === "itemAdded" }
      : [],
  );
  const out = changes.find(({ isAdded }) => !isAdded);
  const into = changes.find(({ isAdded, stack }) => isAdded && stack?.id === out?.stack?.id);
  if (!out?.stack || !into) return undefined;
  const { entity, container, stack } = out;
  if (entity !== into.entity) return { text: `${entity} gives ${stack.item} to ${into.entity}` };
  const has = (name: Event["kind"]["case"]) => events.some(({ kind }) => kind.case === name);
  if (has("setGranted")) return { text: `${entity} equips ${stack.item} in ${into.container}` };
  if (has("setRevoked")) return { text: `${entity} unequips ${stack.item} from ${container}` };
  return { text: `${entity} moves ${stack.item} from ${container} to ${into.container}` };
}
