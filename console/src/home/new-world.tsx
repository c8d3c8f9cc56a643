import { Clock } from "@arbiter/client";
import { useGateway } from "../gateway.ts";
import type { Entries } from "../model/entries.ts";
import { Field, Form } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";
import { go } from "../route.ts";

export function NewWorld({ packs }: { packs: string[] }) {
  const { client } = useGateway();
  const create = async (entries: Entries) => {
    const world = entries.id("world");
    await client.call("createWorld", {
      world,
      pack: entries.id("pack"),
      experience: entries.id("experience"),
      clock: entries.has("manual") ? Clock.MANUAL : Clock.REAL_TIME,
    });
    go({ world });
  };
  return (
    <Panel title="New world" class="fixed">
      <Form class="padded" onSubmit={create}>
        <Field name="world" label="World ID" required />
        <Field name="pack" label="Pack" required suggestions={packs} defaultValue={packs[0]} />
        <Field name="experience" label="Experience" placeholder="None" />
        <label class="switch" title="Time passes only when you step it">
          <input type="checkbox" name="manual" /> Manual clock
        </label>
        <button class="primary">Create</button>
      </Form>
    </Panel>
  );
}
