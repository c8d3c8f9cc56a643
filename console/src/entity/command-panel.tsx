import type { Entity } from "@arbiter/client";
import { useMemo, useState } from "preact/hooks";
import { useGateway, usePermissions } from "../gateway.ts";
import type { Entries } from "../model/entries.ts";
import { Field, Form } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";
import { Tabs } from "../parts/tabs.tsx";
import { useScene } from "../world/scene.ts";
import { COMMAND_FORMS, type CommandForm } from "./command-forms.tsx";

// It only reads, so every role has it.
const FORMULA = "Formula";

export function CommandPanel({ entity }: { entity: Entity }) {
  const names = usePermissions().command ? [...Object.keys(COMMAND_FORMS), FORMULA] : [FORMULA];
  const [tab, setTab] = useState(names[0] ?? FORMULA);
  const form = COMMAND_FORMS[tab];
  const tabs = <Tabs label="Kind of command" names={names} chosen={tab} onChoose={setTab} />;
  return (
    <Panel title="Command" class="command" tools={tabs}>
      {form ? <Command key={tab} form={form} entity={entity} /> : <Formula entity={entity} />}
    </Panel>
  );
}

function Command({ form, entity }: { form: CommandForm; entity: Entity }) {
  const { observation, catalog, explain } = useScene();
  const send = async (entries: Entries) => {
    const { packId } = observation.header;
    const command = form.command(entity.id, entries);
    const outcome = await observation.execute({
      command,
      explain: true,
      dryRun: entries.has("dry"),
    });
    explain({ kind: "command", outcome, packId });
    if (outcome.remainder > 0n) throw new Error(`${outcome.remainder} did not fit`);
  };
  const { ids } = observation.roster;
  const fields = useMemo(
    () => form.fields({ entity, ids, names: (kind) => catalog?.names(kind) }),
    [catalog, entity, form, ids],
  );
  return (
    <Form class="padded" onSubmit={send}>
      {fields}
      <button class="primary">Run</button>
      {!form.hasNoDryRun && (
        <button name="dry" title="Explain it, and then undo it">
          Dry run
        </button>
      )}
    </Form>
  );
}

function Formula({ entity }: { entity: Entity }) {
  const { client } = useGateway();
  const { observation, explain } = useScene();
  const evaluate = async (entries: Entries) => {
    observation.requireLive();
    const formula = entries.text("formula");
    const request = { world: observation.world.id, formulas: [formula] };
    const [value] = (await client.call("evaluate", request)).values;
    explain({ kind: "formula", formula, value, timeUs: observation.timeUs });
  };
  const example = `entity(${JSON.stringify(entity.id)}).effects()`;
  return (
    <Form class="padded" onSubmit={evaluate}>
      <Field name="formula" label="Formula" required placeholder={example} />
      <button class="primary">Evaluate</button>
    </Form>
  );
}
