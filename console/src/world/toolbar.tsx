import { Clock } from "@arbiter/client";
import { useState } from "preact/hooks";
import { usePermissions } from "../gateway.ts";
import { DeleteDialog } from "../manage/delete-dialog.tsx";
import { formatTime } from "../model/format.ts";
import { Problem, Switch } from "../parts/form.tsx";
import { go } from "../route.ts";
import { ClockControls } from "./clock-controls.tsx";
import { PackVersion } from "./pack-version.tsx";
import { useScene } from "./scene.ts";

/** The world's clock, its pack, and what concerns the whole of it. */
export function Toolbar() {
  const { timeUs, header, stepper } = useScene().observation;
  const may = usePermissions();
  const { paused = false, rate = 1 } = header.pace ?? {};
  const running = header.clock === Clock.MANUAL ? "Manual clock" : "Real time";
  return (
    <div class="toolbar">
      <time title="The world's time">{formatTime(timeUs)}</time>
      <span class={`badge ${paused ? "warn" : ""}`}>
        {stepper.isStepping ? "Stepping" : paused ? "Paused" : running}
        {rate !== 1 && ` ×${rate}`}
      </span>
      {may.command && <ClockControls />}
      <span class="grow" />
      {may.command && <TraceSwitch />}
      {may.browse && <PackVersion />}
      {may.manage && <DeleteButton />}
    </div>
  );
}

function TraceSwitch() {
  const { tracer } = useScene().observation;
  const [, setTracing] = useState(tracer.isOn);
  return (
    <>
      <Problem text={tracer.problem} />
      <Switch
        label="Trace"
        hint="Have the world explain all that it does. This costs it time and journal space."
        isOn={tracer.isOn}
        onChange={(isOn) => {
          void tracer.switchTo(isOn);
          setTracing(isOn);
        }}
      />
    </>
  );
}

function DeleteButton() {
  const { header } = useScene().observation;
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button onClick={() => setAsking(true)}>Delete…</button>
      {isAsking && (
        <DeleteDialog world={header} onClose={() => setAsking(false)} onDeleted={() => go({})} />
      )}
    </>
  );
}
