import { commands, type CommandInit, type Entity } from "@arbiter/client";
import { CommandSchema } from "@arbiter/client/api";
import { fromJsonString } from "@bufbuild/protobuf";
import type { VNode } from "preact";
import type { Entries } from "../model/entries.ts";
import { Field } from "../parts/form.tsx";

/** What a form can suggest. */
export interface Hints {
  entity: Entity;
  ids: readonly string[];
  /** The pack's names of a kind. */
  names: (kind: string) => string[] | undefined;
}

export interface CommandForm {
  fields: (hints: Hints) => VNode;
  command: (entity: string, entries: Entries) => CommandInit;
  /** The gateway cannot undo it. */
  hasNoDryRun?: boolean;
}

/** The commands for an entity that have a form, by the name of their tab. */
export const COMMAND_FORMS: Record<string, CommandForm> = {
  Activate: {
    fields: ({ entity, ids }) => (
      <>
        <Field
          name="ability"
          label="Ability"
          required
          suggestions={distinct(entity.grants, "ability")}
        />
        <Field name="targets" label="Targets" placeholder="None" suggestions={ids} />
        <Field name="parameters" label="Parameters" placeholder="name: value, …" />
      </>
    ),
    command: (entity, entries) => {
      const [ability, targets] = [entries.id("ability"), entries.list("targets")];
      const value = { entity, ability, targets, parameters: entries.values("parameters") };
      return { kind: { case: "activate", value } };
    },
  },
  Apply: {
    fields: ({ entity, ids, names }) => (
      <>
        <Field name="effect" label="Effect" required suggestions={names("effect")} />
        <Field name="source" label="Source" placeholder={entity.id} suggestions={ids} />
        <Field name="level" label="Level" placeholder="1" />
        <Field name="values" label="Values" placeholder="name: 5, …" />
      </>
    ),
    command: (target, entries) =>
      commands.apply(target, entries.id("effect"), {
        source: entries.id("source"),
        level: entries.number("level"),
        values: entries.numbers("values"),
      }),
  },
  Give: {
    fields: ({ entity, names }) => (
      <>
        <Field name="item" label="Item" required suggestions={names("item")} />
        <Field name="count" label="Count" placeholder="1" />
        <Field
          name="container"
          label="Container"
          placeholder="Any"
          suggestions={Object.keys(entity.containers)}
        />
      </>
    ),
    command: (entity, entries) =>
      commands.addItems(entity, entries.id("item"), entries.count("count"), {
        container: entries.id("container"),
      }),
  },
  Equip: {
    fields: ({ entity: { containers } }) => {
      const stacks = Object.values(containers).flatMap((each) => Object.values(each.stacks));
      return (
        <>
          <Field name="item" label="Item" required suggestions={distinct(stacks, "item")} />
          <Field name="container" label="Into" required suggestions={Object.keys(containers)} />
        </>
      );
    },
    command: (entity, entries) =>
      commands.moveItems(entity, {
        item: entries.id("item"),
        toContainer: entries.id("container"),
        all: true,
      }),
  },
  Set: {
    fields: ({ entity }) => (
      <>
        <Field
          name="attribute"
          label="Attribute"
          required
          suggestions={Object.keys(entity.attributes)}
        />
        <Field name="base" label="Base" required />
      </>
    ),
    command: (entity, entries) => {
      const value = { entity, attribute: entries.id("attribute"), base: entries.number("base") };
      return { kind: { case: "set", value } };
    },
  },
  Property: {
    fields: ({ names }) => (
      <>
        <Field name="property" label="Property" required suggestions={names("property")} />
        <Field name="value" label="Value" required placeholder="5, [a, b] or {entity: orc}" />
      </>
    ),
    command: (entity, entries) => {
      const properties = { [entries.id("property")]: entries.value("value") };
      return { kind: { case: "modify", value: { entity, properties } } };
    },
  },
  Event: {
    fields: ({ entity, ids, names }) => (
      <>
        <Field name="event" label="Event" required suggestions={names("tag")} />
        <Field name="source" label="Source" placeholder={entity.id} suggestions={ids} />
        <Field name="amount" label="Amount" placeholder="0" />
        <Field name="values" label="Values" placeholder="name: 5, …" />
      </>
    ),
    command: (target, entries) => {
      const [event, source] = [entries.id("event"), entries.id("source")];
      const [amount, values] = [entries.number("amount"), entries.numbers("values")];
      return { kind: { case: "send", value: { target, event, source, amount, values } } };
    },
  },
  Turn: {
    fields: ({ names }) => (
      <>
        <Field
          name="clock"
          label="Clock"
          required
          defaultValue={names("clock")?.[0]}
          suggestions={names("clock")}
        />
        <Field name="steps" label="Steps" placeholder="1" />
      </>
    ),
    command: (entity, entries) => {
      const by = entries.count("steps") ?? 1;
      // The API would take 0 for its default, which is 1.
      if (by === 0) throw new Error("steps: write 1 or more");
      const value = { clock: entries.id("clock"), entities: [entity], by };
      return { kind: { case: "advanceClock", value } };
    },
  },
  Transfer: {
    fields: () => (
      <>
        <Field name="world" label="To world" required />
        <Field name="position" label="At" placeholder="x, y" />
      </>
    ),
    command: (entity, entries) =>
      commands.transfer(entity, entries.id("world"), entries.point("position")),
    hasNoDryRun: true,
  },
  JSON: {
    fields: ({ entity }) => {
      const example = JSON.stringify({ despawn: { entity: entity.id } });
      return <Field name="command" label="Any command" required placeholder={example} />;
    },
    command: (_, entries) => fromJsonString(CommandSchema, entries.text("command")),
  },
};

function distinct<Key extends string>(rows: Record<Key, string>[], key: Key): string[] {
  return [...new Set(rows.map((row) => row[key]))];
}
