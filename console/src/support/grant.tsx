import { commands, type Client } from "@arbiter/client";
import { useCallback, useState } from "preact/hooks";
import { useAnswer } from "../gateway.ts";
import type { Entries } from "../model/entries.ts";
import { formatCount } from "../model/format.ts";
import { Field, Form } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";
import { useChange } from "./changes.ts";
import { readItemNames } from "./queries.ts";
import { Done } from "./readout.tsx";
import { useRights } from "./rights.ts";
import { formatRefusal } from "./words.ts";

const TIMEOUT = { timeoutMs: 10_000 };
const MAX_COUNT = 2 ** 32 - 1;

/**
 * The receipt is typed, and stays in the form. One that the page made up would be new after a reload,
 * or for a colleague with the same ticket, and would grant again.
 */
export function Grant({ character, world }: { character: string; world: string }) {
  const { readPacks } = useRights();
  const items = useAnswer(
    useCallback(
      async (client: Client) => (readPacks ? readItemNames(client, world) : []),
      [readPacks, world],
    ),
  );
  const change = useChange("Press Grant again with the same receipt. It cannot grant twice.");
  const [result, setResult] = useState<string>();

  const grant = async (entries: Entries) => {
    setResult(undefined);
    const [item, receipt] = [entries.text("item").trim(), entries.text("receipt").trim()];
    const count = entries.number("count") ?? 1;
    if (!receipt) throw new Error("receipt: write the ticket's or the order's number");
    if (!Number.isInteger(count) || count < 1 || count > MAX_COUNT) {
      throw new Error(`count: write a whole number from 1 to ${formatCount(MAX_COUNT)}`);
    }
    const request = { character, receipt, command: commands.addItems(character, item, count) };
    const { refusal, repeat } = await change((client) => client.execute(request, TIMEOUT));
    if (refusal) {
      throw new Error(`Refused: ${formatRefusal(refusal)}. Another try needs a new receipt.`);
    }
    const goods = `${formatCount(count)} ${item} to ${character}`;
    setResult(
      repeat
        ? `Receipt ${receipt} has already granted ${goods}. Nothing more was added.`
        : `Granted ${goods}, with receipt ${receipt}.`,
    );
  };

  return (
    <Panel title="Grant" tools={<span class="dim">What does not fit goes to the inbox</span>}>
      <Form class="padded grant" onSubmit={grant}>
        <Field name="item" label="Item" suggestions={items.value} required />
        <Field name="count" label="Count" placeholder="1" />
        <Field name="receipt" label="Receipt" placeholder="ticket-881" required />
        <button class="primary">Grant</button>
      </Form>
      <Done text={result} />
    </Panel>
  );
}
