import type { Client } from "@arbiter/client";
import { useAnswer } from "../gateway.ts";
import { counted, formatCount } from "../model/format.ts";
import { useBeat } from "../parts/beat.ts";
import { Problem } from "../parts/form.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { hrefOf } from "../route.ts";

async function list(client: Client) {
  return (await client.call("listBusyWorlds", {})).worlds;
}

export function BusyWorlds() {
  const { value: worlds, error } = useAnswer(list, useBeat());
  const most = worlds?.[0]?.commandsPerSecond;
  return (
    <Panel title="Busiest worlds" class="busiest">
      <Problem text={error} />
      {worlds?.length === 0 && <Empty>No world has run a command in the last few seconds.</Empty>}
      <LongList rows={worlds ?? []} rowHeight={36} keyOf={({ id }) => id}>
        {({ id, commandsPerSecond, entityCount }) => (
          <a class="row" href={hrefOf({ world: id })}>
            <strong class="grow">{id}</strong>
            <span class="dim">{counted(entityCount, "entity", "entities")}</span>
            <progress aria-hidden value={commandsPerSecond} max={most} />
            <span class="rate">
              {formatCount(Number(commandsPerSecond.toPrecision(3)))} commands/s
            </span>
          </a>
        )}
      </LongList>
    </Panel>
  );
}
