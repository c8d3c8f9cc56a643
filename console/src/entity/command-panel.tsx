import { commands, type CommandInit, type Entity } from "@arbiter/client";
import { CommandSchema } from "@arbiter/client/api";
import { fromJsonString } from "@bufbuild/protobuf";
import { useMemo, useState } from "preact/hooks";
import { useGateway } from "../gateway.ts";
import type { Entries } from "../model/entries.ts";
import { Field, Form } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";
import { useScene } from "../world/scene.ts";

/** How each tab's form becomes a command for an entity. */
const COMMANDS = {
  Activate: (entity, entries) =>
    commands.activate(entity, entries.text("ability"), {
      targets: entries.list("targets"),
      parameters: entries.parameters("parameters"),
    }),
  Apply: (target, entries) => {
    const [effect, source] = [entries.text("effect"), entries.text("source")];
    const [level, values] = [entries.number("level"), entries.numbers("values")];
    return { kind: { case: "apply", value: { target, effect, source, level, values } } };
  },
  Give: (entity, entries) => {
    const [item, container] = [entries.text("item"), entries.text("container")];
    const value = { entity, item, container, count: entries.count("count") };
    return { kind: { case: "addItems", value } };
  },
  Set: (entity, entries) => {
    const value = { entity, attribute: entries.text("attribute"), base: entries.number("base") };
    return { kind: { case: "set", value } };
  },
  JSON: (_, entries) => fromJsonString(CommandSchema, entries.text("command")),
} satisfies Record<string, (entity: string, entries: Entries) => CommandInit>;

type Tab = keyof typeof COMMANDS;

export function CommandPanel({ entity }: { entity: Entity }) {
  const { client } = useGateway();
  const { observation, explain } = useScene();
  const [tab, setTab] = useState<Tab>("Activate");

  const send = async (entries: Entries) => {
    const { outcome } = await client.call("execute", {
      world: observation.world.id,
      command: COMMANDS[tab](entity.id, entries),
      explain: true,
      dryRun: entries.has("dry"),
    });
    if (!outcome) return;
    explain({ kind: "command", outcome });
    if (outcome.remainder > 0n) throw new Error(`${outcome.remainder} did not fit`);
  };

  const tabs = (
    <div role="tablist">
      {(Object.keys(COMMANDS) as Tab[]).map((name) => (
        <button key={name} role="tab" aria-selected={name === tab} onClick={() => setTab(name)}>
          {name}
        </button>
      ))}
    </div>
  );
  return (
    <Panel title="Command" class="command" tools={tabs}>
      <Form key={tab} class="padded" onSubmit={send}>
        <Fields tab={tab} entity={entity} />
        <button class="primary">Run</button>
        <button name="dry" title="Explain it, and then undo it">
          Dry run
        </button>
      </Form>
    </Panel>
  );
}

function Fields({ tab, entity }: { tab: Tab; entity: Entity }) {
  const { observation, catalog } = useScene();
  const { ids } = observation.roster;
  const effects = useMemo(() => catalog?.names("effects"), [catalog]);
  const items = useMemo(() => catalog?.names("items"), [catalog]);
  switch (tab) {
    case "Activate": {
      const abilities = [...new Set(entity.grants.map(({ ability }) => ability))];
      return (
        <>
          <Field name="ability" label="Ability" required suggestions={abilities} />
          <Field name="targets" label="Targets" placeholder="None" suggestions={ids} />
          <Field name="parameters" label="Parameters" placeholder="name: value, …" />
        </>
      );
    }
    case "Apply":
      return (
        <>
          <Field name="effect" label="Effect" required suggestions={effects} />
          <Field name="source" label="Source" placeholder={entity.id} suggestions={ids} />
          <Field name="level" label="Level" placeholder="1" />
          <Field name="values" label="Values" placeholder="name: 5, …" />
        </>
      );
    case "Give": {
      const containers = Object.keys(entity.containers);
      return (
        <>
          <Field name="item" label="Item" required suggestions={items} />
          <Field name="count" label="Count" placeholder="1" />
          <Field name="container" label="Container" placeholder="Any" suggestions={containers} />
        </>
      );
    }
    case "Set": {
      const attributes = Object.keys(entity.attributes);
      return (
        <>
          <Field name="attribute" label="Attribute" required suggestions={attributes} />
          <Field name="base" label="Base" required />
        </>
      );
    }
    case "JSON": {
      const example = JSON.stringify({ despawn: { entity: entity.id } });
      return <Field name="command" label="Any command" required placeholder={example} />;
    }
  }
}
