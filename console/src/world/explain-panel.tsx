import type { Event, Outcome } from "@arbiter/client/api";
import { useEffect, useRef } from "preact/hooks";
import { useExplanation } from "../entity/attributes.tsx";
import { describe, toneOf } from "../model/describe.ts";
import { formatCount, formatTime, formatValue, sortedEntries } from "../model/format.ts";
import type { Entry } from "../model/timeline.ts";
import { Problem } from "../parts/form.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { EntityLink } from "./links.tsx";
import { useScene, type Subject } from "./scene.ts";
import { EndingBadge, titleOf } from "./timeline-panel.tsx";
import { TraceTree } from "./trace-tree.tsx";

const MAX_EVENTS = 200;

export function ExplainPanel() {
  const { subject } = useScene();
  const body = useRef<HTMLDivElement>(null);
  // In a small window, it is below the fold.
  const isCommand = subject !== undefined && "outcome" in subject;
  useEffect(() => {
    if (isCommand) body.current?.scrollIntoView({ block: "nearest" });
  }, [subject, isCommand]);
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
  const entry = timeline.find(subject.outcome.requestId);
  // The world's own traces go on past a wait, where that of an outcome stops.
  if (entry?.traces.length) return <EntryExplanation entry={entry} />;
  return <OutcomeExplanation outcome={subject.outcome} entry={entry} />;
}

function ValueExplanation({ entity, attribute }: { entity: string; attribute: string }) {
  const { value, error } = useExplanation(entity, attribute);
  return value ? <TraceTree lines={value} /> : <Problem text={error} />;
}

function EntryExplanation({ entry }: { entry: Entry }) {
  const { requestId, completion, traces, events } = entry;
  return (
    <div key={entry.serial}>
      <h3 class="line">
        <span>{titleOf(entry)}</span>
        {requestId && <EndingBadge completion={completion} />}
        <code class="dim grow">{requestId}</code>
      </h3>
      <Problem text={completion?.refusal?.message} />
      {sortedEntries(completion?.result ?? {}).map(([name, value]) => (
        <p key={name}>
          Result: {name} = {formatValue(value)}
        </p>
      ))}
      {traces.length === 0 && (
        <p class="dim">This was not traced. With Trace on, what happens next will be.</p>
      )}
      {traces.map(({ timeUs, lines }, at) => (
        <div key={at}>
          <h4>At {formatTime(timeUs)}</h4>
          <TraceTree lines={lines} />
        </div>
      ))}
      <EventList events={events} />
      {entry.isCut && <p class="warn">There was more than the console keeps of one request.</p>}
    </div>
  );
}

function OutcomeExplanation({ outcome, entry }: { outcome: Outcome; entry: Entry | undefined }) {
  const { requestId, accepted, refusal, trace } = outcome;
  const verdict = accepted ? "accepted" : "refused";
  return (
    <>
      <h3 class="line">
        <span>{requestId ? "Your command" : "A dry run, which changed nothing"}</span>
        <span class={`badge ${accepted ? "good" : "bad"}`}>{verdict}</span>
        <code class="dim grow">{requestId}</code>
      </h3>
      <Problem text={refusal?.message} />
      <TraceTree lines={trace} />
      <EventList events={entry?.events ?? []} />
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
            {event.entity && <EntityLink id={event.entity} />}{" "}
            <span class={toneOf(event)}>{describe(event)}</span>
          </li>
        ))}
        {events.length > MAX_EVENTS && (
          <li class="dim">and {formatCount(events.length - MAX_EVENTS)} more</li>
        )}
      </ul>
    </>
  );
}
