import { Cue_Phase, Ending, Montage_Phase, type Event } from "@arbiter/client/api";
import {
  formatNumber,
  formatPoint,
  formatValue,
  shortId,
  US_PER_SECOND,
  wordsOf,
} from "./format.ts";

export function sentenceOf(event: Event): string {
  return `${event.entity} ${describe(event)}`.trimStart();
}

/** An event in words, which follow the ID of its entity. */
export function describe({ kind }: Event): string {
  switch (kind.case) {
    case "attributeChanged": {
      const { attribute, previous, current } = kind.value;
      return `${attribute} ${formatNumber(previous)} → ${formatNumber(current)}`;
    }
    case "attributeRemoved":
      return `loses the attribute ${kind.value}`;
    case "tagChanged": {
      const { tag, count } = kind.value;
      return count === 0 ? `loses ${tag}` : `has ${tag}${count > 1 ? ` ×${count}` : ""}`;
    }
    case "cue":
      return `cue ${kind.value.tag} ${wordsOf(Cue_Phase, kind.value.phase)}`;
    case "effectAdded":
      return `gains ${kind.value.effect}`;
    case "effectChanged": {
      const { effect, stacks, inhibited, clock, remainingUs } = kind.value;
      const steps = formatNumber(Number(remainingUs) / US_PER_SECOND);
      const parts = [
        stacks > 1 ? `has ${effect} ×${stacks}` : `has ${effect}`,
        clock && `${steps} × ${clock} left`,
        inhibited && "inhibited",
      ];
      return parts.filter(Boolean).join(", ");
    }
    case "effectRemoved":
      return `loses ${kind.value.effect} (${kind.value.reason})`;
    case "abilityGranted":
      return `is granted ${kind.value.ability}`;
    case "grantChanged":
      return `has ${kind.value.ability} at level ${formatNumber(kind.value.level)}`;
    case "abilityRevoked":
      return `loses the ability ${kind.value.ability}`;
    case "setGranted":
      return `is granted the set ${kind.value.set}`;
    case "setRevoked":
      return `loses the set ${kind.value.set}`;
    case "abilityStarted":
      return `starts ${kind.value.ability}`;
    case "abilityEnded":
      return `ends ${kind.value.ability} (${wordsOf(Ending, kind.value.ending)})`;
    case "montage":
      return `montage ${kind.value.montage} ${wordsOf(Montage_Phase, kind.value.phase)}`;
    case "eventSent":
      return `gets ${kind.value.event}`;
    case "spawned":
      return `enters the world${kind.value.archetype && ` as ${kind.value.archetype}`}`;
    case "entered":
      return "is changed by an upgrade";
    case "despawned":
      return "leaves the world";
    case "moved":
      return `moves to ${formatPoint(kind.value)}`;
    case "turned":
      return `faces ${formatPoint(kind.value)}`;
    case "tiesChanged":
      return "has a new owner, body, team or lifespan";
    case "propertyChanged":
      return `${kind.value.property} = ${formatValue(kind.value.value)}`;
    case "itemAdded":
    case "itemChanged":
    case "itemRemoved": {
      const { container, slot, stack } = kind.value;
      const verb = kind.case === "itemRemoved" ? "loses" : "has";
      return `${verb} ${stack?.count ?? 0} ${stack?.item ?? ""} in slot ${slot} of ${container}`;
    }
    case "containerChanged": {
      const { container, slots, open } = kind.value;
      return `has ${container} with ${slots} slots, ${open ? "open" : "closed"}`;
    }
    case "itemsRejected":
      return `is refused items: ${kind.value.refusal?.message ?? ""}`;
    case "letterChanged":
      return `has a letter${kind.value.from && ` from ${kind.value.from}`}`;
    case "letterRemoved":
      return "has one letter less";
    case "recorded":
      return `records ${kind.value.event}`;
    case "mailSent":
      return `sends mail to ${kind.value.to}`;
    case "tradeChanged":
      return `${kind.value.accepted ? "accepts" : "has"} a trade with ${kind.value.with}`;
    case "tradeEnded":
      return kind.value.traded ? "makes a trade" : "has a trade cancelled";
    case "leavingFor":
      return kind.value.startsWith("home:") ? "leaves for its home" : `leaves for ${kind.value}`;
    case "failure":
      return `${kind.value.rule} fails: ${kind.value.refusal?.message ?? ""}`;
    case "clockChanged":
      return kind.value.paused ? "The world pauses" : `Time runs at ×${kind.value.rate}`;
    case "packChanged":
      return `The world is upgraded to the pack ${shortId(kind.value)}`;
    case "worldDeleted":
      return "The world is deleted";
    default:
      return kind.case ?? "does something that this console does not know";
  }
}

/** Whether an event is a gain, a loss or neither, as a CSS class. */
export function toneOf({ kind }: Event): "good" | "bad" | "plain" {
  if (kind.case === "failure" || kind.case === "itemsRejected") return "bad";
  if (kind.case !== "attributeChanged") return "plain";
  return kind.value.current < kind.value.previous ? "bad" : "good";
}
