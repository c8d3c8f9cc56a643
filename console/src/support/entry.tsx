import { commands } from "@arbiter/client";
import { Entry_Kind as Kind, type Entry } from "@arbiter/client/api";
import { formatValue, sortedEntries } from "../model/format.ts";
import { formatDate } from "./dates.ts";
import { Link } from "./links.tsx";
import { formatAmount } from "./words.ts";

const ACTIONS: Record<string, string> = {
  ban_subject: "was banned",
  unban_subject: "was unbanned",
};

export function EntryRow({ entry, namesEntity }: { entry: Entry; namesEntity: boolean }) {
  return (
    <li class="dated">
      <time>{formatDate(entry.atUs)}</time>
      <div>
        <p class={namesEntity ? undefined : "sentence"}>
          {namesEntity && (
            <Link to="character" id={entry.entity} text={entry.entity || entry.player} />
          )}{" "}
          <Predicate entry={entry} />
        </p>
        <p class="details">{detailsOf(entry).join(" · ")}</p>
      </div>
    </li>
  );
}

function Predicate({ entry }: { entry: Entry }) {
  const { kind, name, amount, instance, other, world } = entry;
  const home = commands.homeOf(entry.entity);
  const party = <Link to="character" id={other} />;
  const goods = (
    <>
      <strong class={amount < 0 ? "bad" : "good"}>{formatAmount(Math.abs(amount))}</strong>{" "}
      <Link to="instance" id={instance} text={name} />
    </>
  );
  switch (kind) {
    case Kind.ITEM_CREATED:
    case Kind.ITEM_DESTROYED:
    case Kind.ATTRIBUTE_CHANGED:
      return (
        <>
          {amount < 0 ? "lost" : "got"} {goods}
        </>
      );
    case Kind.ITEM_GIVEN:
    case Kind.AMOUNT_GIVEN:
      return (
        <>
          gave {goods} to {party}
        </>
      );
    case Kind.ITEM_RECEIVED:
    case Kind.AMOUNT_RECEIVED:
      return (
        <>
          received {goods} from {party}
        </>
      );
    case Kind.EVENT:
      return (
        <>
          had the event <strong>{name}</strong>
          {other && `, with ${other}`}
        </>
      );
    case Kind.CHARACTER_CREATED:
      return <>was created</>;
    case Kind.CHARACTER_LEFT:
      return (
        <>
          {world === home
            ? `began to log in to ${other}`
            : `left ${world}${other === home ? " to log out" : ` for ${other}`}`}
        </>
      );
    case Kind.CHARACTER_ARRIVED:
      return <>{world === home ? "was parked" : `arrived in ${world}`}</>;
    case Kind.CHARACTER_GONE:
      return <>was despawned or deleted</>;
    case Kind.CHARACTER_RESTORED:
      return <>was restored from a save</>;
    default:
      return <>{ACTIONS[name] ?? `was sent the staff command ${name}`}</>;
  }
}

function detailsOf(entry: Entry): string[] {
  const { amount, balance, cause, rule, caller, receipt, world } = entry;
  return [
    amount !== 0 && `then had ${formatAmount(balance)}`,
    ...sortedEntries(entry.fields).map(([name, value]) => `${name}: ${formatValue(value)}`),
    rule || cause.replaceAll("_", " "),
    caller && `by ${caller}`,
    receipt && `receipt ${receipt}`,
    world && world !== commands.homeOf(entry.entity) && `in ${world}`,
  ].filter((part): part is string => Boolean(part));
}
