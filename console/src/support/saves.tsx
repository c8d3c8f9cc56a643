import type { Client } from "@arbiter/client";
import { Save_Reason, type LocateEntityResponse, type Save } from "@arbiter/client/api";
import { useCallback, useState } from "preact/hooks";
import { Empty, Panel } from "../parts/panel.tsx";
import { Comparison } from "./comparison.tsx";
import { formatDate } from "./dates.ts";
import { Pager, usePages } from "./pages.tsx";
import { Behind, Done, Readout } from "./readout.tsx";

const PAGE_SIZE = 5;

const OCCASIONS: Record<Save_Reason, string> = {
  [Save_Reason.UNSPECIFIED]: "",
  [Save_Reason.LOGOUT]: "at logout or creation",
  [Save_Reason.LOGIN]: "at login",
  [Save_Reason.INTERVAL]: "during play",
  [Save_Reason.BEFORE_RESTORE]: "before a restore",
};

interface SavesProps {
  character: string;
  /** Absent while that is not known. */
  place: LocateEntityResponse | undefined;
}

export function Saves({ character, place }: SavesProps) {
  const pages = usePages(
    useCallback(
      (client: Client, pageToken: string) =>
        client.call("listSaves", { character, pageToken, pageSize: PAGE_SIZE }),
      [character],
    ),
  );
  const [chosen, setChosen] = useState<Save>();
  const [result, setResult] = useState<string>();
  const toggle = (save: Save) => {
    setChosen(save.id === chosen?.id ? undefined : save);
    setResult(undefined);
  };
  const onRestored = ({ id }: Save) => {
    setChosen(undefined);
    setResult(
      `Restored ${character} to save ${id}. To undo that, restore the save made before it.`,
    );
  };
  return (
    <Panel title="Saves">
      <Readout what="The saves" reading={pages.reading}>
        {(page) => (
          <>
            <Behind reply={page} />
            {page.saves.length === 0 && !page.behind && <Empty>No saves are kept.</Empty>}
            <ul class="records">
              {page.saves.map((save) => (
                <li key={save.id} class="dated save" aria-current={save.id === chosen?.id}>
                  <time>{formatDate(save.atUs)}</time>
                  <p>
                    <strong>Save {String(save.id)}</strong>{" "}
                    <span class="dim">{OCCASIONS[save.reason]}</span>
                  </p>
                  <button
                    aria-label={`Compare with save ${save.id}`}
                    aria-expanded={save.id === chosen?.id}
                    onClick={() => toggle(save)}
                  >
                    Compare
                  </button>
                </li>
              ))}
            </ul>
          </>
        )}
      </Readout>
      <Pager pages={pages} />
      {chosen && <Comparison key={chosen.id} {...{ character, place, onRestored }} save={chosen} />}
      <Done text={result} />
    </Panel>
  );
}
