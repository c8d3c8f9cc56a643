// What a character has.
import type { Entity, ItemStack, Letter } from "@arbiter/client";
import { Ending, Letter_Kind, type Receipt } from "@arbiter/client/api";
import { formatCount, formatValue, sortedEntries } from "../model/format.ts";
import { Empty, Panel } from "../parts/panel.tsx";
import { formatDate } from "./dates.ts";
import { Link } from "./links.tsx";
import { Pager, useSlices } from "./pages.tsx";
import { formatAmount, formatRefusal } from "./words.ts";

const ROWS_IN_A_PAGE = 5;

const LETTER_ORIGINS: Record<Letter_Kind, string> = {
  [Letter_Kind.UNSPECIFIED]: "From",
  [Letter_Kind.SENT]: "From",
  [Letter_Kind.OVERFLOW]: "Did not fit",
  [Letter_Kind.PAYMENT]: "Payment from",
  [Letter_Kind.UNDELIVERED]: "Not delivered to",
  [Letter_Kind.EXPIRED]: "Not claimed by",
  [Letter_Kind.RETURNED]: "Returned by",
};

export function Items({ entity }: { entity: Entity }) {
  const containers = sortedEntries(entity.containers);
  return (
    <Panel title="Items">
      {containers.length === 0 && <Empty>It has no containers.</Empty>}
      <ul class="records">
        {containers.map(([name, { slots, stacks }]) => (
          <li key={name} class="container">
            <span>
              <strong>{name}</strong>{" "}
              <span class="dim">
                {Object.keys(stacks).length} of {slots}
              </span>
            </span>
            <Stacks stacks={Object.values(stacks)} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function Stacks({ stacks }: { stacks: ItemStack[] }) {
  return (
    <div class="goods">
      {stacks.map((stack) => (
        <Stack key={stack.id} stack={stack} />
      ))}
    </div>
  );
}

export function Stack({ stack }: { stack: ItemStack }) {
  const variables = [
    ...sortedEntries(stack.variables).map(([name, value]) => `${name} ${formatAmount(value)}`),
    ...sortedEntries(stack.otherVariables).map(([name, value]) => `${name} ${formatValue(value)}`),
  ];
  const contents = Object.values(stack.contents);
  return (
    <div class="stack">
      <Link to="instance" id={stack.id} text={stack.item} />
      {stack.count > 1 && ` ×${formatCount(stack.count)}`}
      {variables.length > 0 && <small class="dim"> {variables.join(", ")}</small>}
      {contents.length > 0 && <Stacks stacks={contents} />}
    </div>
  );
}

export function Inbox({ letters }: { letters: Letter[] }) {
  const pages = useSlices(letters.toReversed(), ROWS_IN_A_PAGE);
  return (
    <Panel title="Inbox" tools={<span class="dim">{formatCount(letters.length)}</span>}>
      {letters.length === 0 && <Empty>No letters.</Empty>}
      <ul class="records">
        {pages.rows.map((letter) => (
          <LetterRow key={letter.id} letter={letter} />
        ))}
      </ul>
      <Pager pages={pages} />
    </Panel>
  );
}

function LetterRow({ letter }: { letter: Letter }) {
  const { kind, from, subject, goods, expiresAtWallUs, refusal } = letter;
  const listOf = (amounts: Record<string, number> = {}) =>
    sortedEntries(amounts)
      .flatMap(([name, amount]) => (amount === 0 ? [] : `${formatAmount(amount)} ${name}`))
      .join(", ");
  const [amounts, price] = [listOf(goods?.amounts), listOf(letter.price)];
  const terms = [
    amounts && `holds ${amounts}`,
    price && `costs ${price}`,
    expiresAtWallUs > 0n && `goes back at ${formatDate(expiresAtWallUs)}`,
    refusal && `refused: ${formatRefusal(refusal)}`,
  ];
  return (
    <li>
      <p>
        {LETTER_ORIGINS[kind]} {kind !== Letter_Kind.OVERFLOW && <Link to="character" id={from} />}{" "}
        {subject && <q>{subject}</q>}
      </p>
      <p class="details">{terms.filter(Boolean).join(" · ")}</p>
      <Stacks stacks={goods?.items ?? []} />
    </li>
  );
}

export function Attributes({ entity }: { entity: Entity }) {
  return (
    <Panel title="Attributes">
      <dl class="figures">
        {sortedEntries(entity.attributes).map(([name, { base, current }]) => (
          <div key={name}>
            <dt class="dim">{name}</dt>
            <dd>
              {formatAmount(current)}
              {base !== current && <span class="dim"> (base {formatAmount(base)})</span>}
            </dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}

export function Receipts({ receipts, count }: { receipts: Receipt[]; count: number }) {
  const pages = useSlices(receipts, ROWS_IN_A_PAGE);
  const share = count > receipts.length ? `The last ${receipts.length} of ` : "";
  return (
    <Panel title="Receipts" tools={<span class="dim">{share + formatCount(count)}</span>}>
      {count === 0 && <Empty>No receipts.</Empty>}
      <ul class="records">
        {pages.rows.map(({ receipt, madeAtUs, outcome }) => (
          <li key={receipt} class="dated">
            <time>{formatDate(madeAtUs)}</time>
            <p>
              <strong>{receipt}</strong>{" "}
              {outcome?.accepted && (
                <span class="badge good">
                  {outcome.completion?.ending === Ending.COMPLETED ? "completed" : "accepted"}
                </span>
              )}
              {outcome?.refusal && (
                <span class="bad">refused: {formatRefusal(outcome.refusal)}</span>
              )}
            </p>
          </li>
        ))}
      </ul>
      <Pager pages={pages} />
    </Panel>
  );
}
