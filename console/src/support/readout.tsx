import type { ComponentChildren } from "preact";
import { Empty } from "../parts/panel.tsx";
import { formatDate } from "./dates.ts";
import type { Reading } from "./reading.ts";

interface ReadoutProps<T> {
  /** What is read, as the subject of a sentence. */
  what: string;
  reading: Reading<T>;
  children: (value: T) => ComponentChildren;
}

/** Draws an answer. One that may be out of date is greyed, under its time and the reason. */
export function Readout<T>({ what, reading, children }: ReadoutProps<T>) {
  const { last, problem } = reading;
  return (
    <>
      <Doubt what={what} reading={reading} />
      {last && <div class={problem ? "readout stale" : "readout"}>{children(last.value)}</div>}
      {!last && !problem && <Empty>Reading…</Empty>}
    </>
  );
}

function Doubt({ what, reading }: { what: string; reading: Reading<unknown> }) {
  const { last, problem } = reading;
  if (!problem) return null;
  return (
    <p role="alert" class="remark bad">
      {what} cannot be read.{last && ` What is shown is from ${formatDate(last.at)}.`}
      <small>{problem}</small>
    </p>
  );
}

/** For a reply from the database. */
export function Behind({ reply }: { reply: { behind: boolean } }) {
  if (!reply.behind) return null;
  return (
    <p role="status" class="remark warn">
      The history is behind, so the latest changes may be missing here.
    </p>
  );
}

/** What a change did. */
export function Done({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p role="status" class="remark good">
      {text}
    </p>
  );
}
