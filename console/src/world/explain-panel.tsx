import type { Completion, Event, Outcome } from "@arbiter/client/api";
import { useEffect, useRef } from "preact/hooks";
import { useExplanation } from "../entity/attributes.tsx";
import { describe, toneOf } from "../model/describe.ts";
import { formatCount, formatTime } from "../model/format.ts";
import type { Entry } from "../model/timeline.ts";
import { titleOf } from "../model/titles.ts";
import { Problem } from "../parts/form.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { EntityLink } from "./links.tsx";
import { useScene, type Subject } from "./scene.ts";
import { EndingBadge } from "./timeline-panel.tsx";
import { TraceTree } from "./trace-tree.tsx";
import { NamedValues, ValueView } from "./value-view.tsx";

const MAX_EVENTS = 200;

export function ExplainPanel() {
  const { subject } = useScene();
  const body = useRef<HTMLDivElement>(null);
  // In a small window, it is below the fold.
  const isAskedFor = subject !== undefined && subject.kind !== "value";
  useEffect(() => {
    if (isAskedFor) body.current?.scrollIntoView({ block: "nearest" });
  }, [subject, isAskedFor]);
  return (
    <Panel title="Explain" class="explain">
      <div ref={body} class="scroll padded">
        {subject ? (
          <Explanation subject={subject} />
        ) : (
          <Empty>Choose an entry of the timeline or an attribute, or run a command.</Empty>
        )}
      </div>
    </Panel>
  );
}

function Explanation({ subject }: { subject: Subject }) {
  const { timeline } = useScene().observation;
  if (subject.kind === "value") return <ValueExplanation {...subject} />;
  if (subject.kind === "entry") return <EntryExplanation entry={subject.entry} />;
  if (subject.kind === "formula") return <FormulaExplanation {...subject} />;
  const entry = timeline.find(subject.outcome.requestId);
  // The world's own traces go on past a wait, where that of an outcome stops.
  if (entry?.traces.length) return <EntryExplanation entry={entry} />;
  return <OutcomeExplanation {...subject} entry={entry} />;
}

function ValueExplanation({ entity, attribute }: { entity: string; attribute: string }) {
  const { header, problem } = useScene().observation;
  const { value, error } = useExplanation(entity, attribute);
  if (problem) return <Empty>A value can be explained only while the world is live.</Empty>;
  return value ? <TraceTree lines={value} packId={header.packId} /> : <Problem text={error} />;
}

function FormulaExplanation({ formula, value, timeUs }: Extract<Subject, { kind: "formula" }>) {
  return (
    <>
      <h3>
        <code>{formula}</code>
      </h3>
      <h4>At {formatTime(timeUs)}</h4>
      <ValueView value={value} />
    </>
  );
}

function EntryExplanation({ entry }: { entry: Entry }) {
  const { requestId, completion, traces, events } = entry;
  return (
    <div key={entry.serial}>
      <h3 class="line">
        <span>{titleOf(entry).text}</span>
        {requestId && <EndingBadge completion={completion} progress={entry.progress} />}
        <code class="dim grow">{requestId}</code>
      </h3>
      <Problem text={completion?.refusal?.message} />
      <Result completion={completion} />
      {traces.length === 0 && (
        <p class="dim">This was not traced. With Trace on, what happens next will be.</p>
      )}
      {traces.map(({ timeUs, lines, packId }, at) => (
        <div key={at}>
          <h4>At {formatTime(timeUs)}</h4>
          <TraceTree lines={lines} packId={packId} />
        </div>
      ))}
      <EventList events={events} />
      {entry.isCut && <p class="warn">There was more than the console keeps of one request.</p>}
    </div>
  );
}

function OutcomeExplanation(props: { outcome: Outcome; packId: string; entry: Entry | undefined }) {
  const { outcome, packId, entry } = props;
  const { requestId, accepted, trace } = outcome;
  const completion = entry?.completion ?? outcome.completion;
  return (
    <>
      <h3 class="line">
        <span>{requestId ? "Your command" : "A dry run, which changed nothing"}</span>
        {completion || entry ? (
          <EndingBadge completion={completion} progress={entry?.progress ?? "unknown"} />
        ) : (
          <span class={`badge ${accepted ? "" : "bad"}`}>{accepted ? "accepted" : "refused"}</span>
        )}
        <code class="dim grow">{requestId}</code>
      </h3>
      <Problem text={(completion?.refusal ?? outcome.refusal)?.message} />
      <Result completion={completion} />
      <TraceTree lines={trace} packId={packId} />
      <EventList events={entry?.events ?? []} />
    </>
  );
}

function Result({ completion }: { completion: Completion | undefined }) {
  if (!completion || Object.keys(completion.result).length === 0) return null;
  return (
    <>
      <h4>Result</h4>
      <NamedValues values={completion.result} />
    </>
  );
}

function EventList({ events }: { events: Event[] }) {
  if (events.length === 0) return null;
  return (
    <>
      <h4>Events</h4>
      <ul class="events">
        {events.slice(0, MAX_EVENTS).map((event, at) => (
          <li key={at}>
            <time class="dim">{formatTime(event.timeUs)}</time>{" "}
            {event.entity && <EntityLink id={event.entity} />} <EventDetail event={event} />
          </li>
        ))}
        {events.length > MAX_EVENTS && (
          <li class="dim">and {formatCount(events.length - MAX_EVENTS)} more</li>
        )}
      </ul>
    </>
  );
}

function EventDetail({ event }: { event: Event }) {
  const { kind } = event;
  if (kind.case === "propertyChanged") {
    return (
      <>
        {kind.value.property} = <ValueView value={kind.value.value} />
      </>
    );
  }
  return (
    <>
      <span class={toneOf(event)}>{describe(event)}</span>
      {kind.case === "recorded" && <NamedValues values={kind.value.fields} />}
    </>
  );
}
