import { Clock } from "@arbiter/client";
import { useState } from "preact/hooks";
import type { Entries } from "../model/entries.ts";
import { US_PER_SECOND } from "../model/format.ts";
import { setPaused } from "../model/stepper.ts";
import { Form, Problem } from "../parts/form.tsx";
import { useScene } from "./scene.ts";

const STEPS_MS = [10, 100, 250, 1000, 10_000];

export function ClockControls() {
  const { observation, catalog } = useScene();
  const { header, stepper } = observation;
  const [stepMs, setStepMs] = useState(250);
  const isManual = header.clock === Clock.MANUAL;
  const { paused = false, rate = 1 } = header.pace ?? {};
  const isPaused = paused && !stepper.isStepping;

  const act = async (entries: Entries) => {
    if (entries.has("clock")) {
      const value = { clock: entries.text("clock") };
      await observation.run({ kind: { case: "advanceClock", value } });
    } else if (entries.has("pause")) {
      if (stepper.isStepping) stepper.finish();
      else await observation.run(setPaused(!isPaused));
    } else if (isManual) {
      await observation.run({
        kind: { case: "advance", value: { by: durationOf(stepMs / rate) } },
      });
    } else {
      observation.requireLive();
      await stepper.start(stepMs / rate);
    }
  };

  return (
    <Form onSubmit={act}>
      {(isPaused || !isManual) && <button name="pause">{isPaused ? "Resume" : "Pause"}</button>}
      <button disabled={isManual === isPaused} title={stepHint(isManual)}>
        Step
      </button>
      <select
        aria-label="Length of a step"
        value={stepMs}
        onChange={({ currentTarget }) => setStepMs(Number(currentTarget.value))}
      >
        {STEPS_MS.map((ms) => (
          <option key={ms} value={ms}>
            {ms < 1000 ? `${ms} ms` : `${ms / 1000} s`}
          </option>
        ))}
      </select>
      {catalog?.names("clock").map((clock) => (
        <button key={clock} name="clock" value={clock}>
          Next {clock}
        </button>
      ))}
      <Problem text={stepper.problem} />
    </Form>
  );
}

function stepHint(isManual: boolean): string {
  if (isManual) return "Moves time on by exactly this much";
  return "Lets a paused world run for about this long. A manual clock steps exactly.";
}

// It rounds up to the API's whole microseconds, so that what is due at the end of a step runs.
function durationOf(ms: number) {
  const us = Math.ceil(ms * 1000);
  return { seconds: BigInt(Math.floor(us / US_PER_SECOND)), nanos: (us % US_PER_SECOND) * 1000 };
}
