import { Ending, type Completion, type Event } from "@arbiter/client/api";
import { useState } from "preact/hooks";
import { describe, toneOf } from "../model/describe.ts";
import { formatTime, wordsOf } from "../model/format.ts";
import { matcherOf } from "../model/search.ts";
import type { Entry } from "../model/timeline.ts";
import { Search, Switch } from "../parts/form.tsx";
import { LongList } from "../parts/long-list.tsx";
import { Empty, Panel } from "../parts/panel.tsx";
import { useScene } from "./scene.ts";

const MAX_CHIPS = 5;

export function TimelinePanel() {
  const { observation } = useScene();
  const { timeline } = observation;
  const [query, setQuery] = useState("");
  const [frozen, setFrozen] = useState<Entry[]>();
  const [, setKeepsMoves] = useState(timeline.keepsMoves);
  const matches = matcherOf(query);
  const entries = (frozen ?? timeline.entries).filter((each) => !query || matches(textOf(each)));

  const tools = (
    <>
      <Search label="Filter events" onQuery={setQuery} />
      <Switch
        label="Moves"
        hint="Keep changes of position from now on"
        isOn={timeline.keepsMoves}
        onChange={(isOn) => setKeepsMoves((timeline.keepsMoves = isOn))}
      />
      <Switch
        label="Freeze"
        hint="Hold the list still. The world goes on."
        isOn={Boolean(frozen)}
        onChange={(isOn) => setFrozen(isOn ? [...timeline.entries] : undefined)}
      />
    </>
  );
  return (
    <Panel title="Timeline" class="timeline" tools={tools}>
      {entries.length === 0 && (
        <Empty>{query ? "No event matches." : "What happens from now on will appear here."}</Empty>
      )}
      <LongList rows={entries.reverse()} rowHeight={50} keyOf={({ serial }) => serial}>
        {(entry) => <EntryRow entry={entry} />}
      </LongList>
      {observation.hadGap && (
        <footer class="row warn">
          Events before {formatTime(observation.sinceUs)} were missed.
        </footer>
      )}
    </Panel>
  );
}

function EntryRow({ entry }: { entry: Entry }) {
  const { subject, explain, observation } = useScene();
  const { requestId, events, completion } = entry;
  const isShown =
    subject?.kind === "command"
      ? observation.timeline.find(subject.outcome.requestId) === entry
      : subject?.kind === "entry" && subject.entry === entry;
  // Of what happened, changes to attributes are the most telling.
  const rest = events.filter((event) => event !== headlineOf(entry));
  const changes = rest.filter((event) => toneOf(event) !== "plain");
  const chips = (changes.length > 0 ? changes : rest).slice(0, MAX_CHIPS);
  return (
    <button class="entry" aria-current={isShown} onClick={() => explain({ kind: "entry", entry })}>
      <span class="line">
        <time class="dim">{formatTime(entry.timeUs)}</time>
        <strong class="grow">{titleOf(entry)}</strong>
        {requestId && <EndingBadge completion={completion} />}
        <code class="dim">{requestId.slice(0, 8) || "timer"}</code>
      </span>
      <span class="chips">
        {completion?.refusal && <span class="bad">{completion.refusal.message}</span>}
        {chips.map((event, at) => (
          <span key={at} class={toneOf(event)}>
            {sentenceOf(event)}{" "}
          </span>
        ))}
      </span>
    </button>
  );
}

export function EndingBadge({ completion }: { completion: Completion | undefined }) {
  if (!completion) return <span class="badge busy">running</span>;
  const { ending } = completion;
  const tone = ending === Ending.COMPLETED ? "" : ending === Ending.CANCELLED ? "warn" : "bad";
  return <span class={`badge ${tone}`}>{wordsOf(Ending, ending)}</span>;
}

export function titleOf(entry: Entry): string {
  const headline = headlineOf(entry);
  if (headline) return sentenceOf(headline);
  return entry.traces[0]?.lines[0]?.text ?? "A request";
}

// The event that best says what an entry is. Without one, the first line of its trace does.
function headlineOf({ events, traces }: Entry): Event | undefined {
  const cause = events.find(
    ({ kind }) => kind.case === "spawned" || kind.case === "abilityStarted",
  );
  return cause ?? (traces.length > 0 ? undefined : events[0]);
}

function sentenceOf(event: Event): string {
  return `${event.entity} ${describe(event)}`.trimStart();
}

// Filtering would otherwise put every event into words at each frame.
const texts = new WeakMap<Entry, { size: number; text: string }>();

function textOf(entry: Entry): string {
  let known = texts.get(entry);
  if (known?.size !== entry.size) {
    const text = [entry.requestId, titleOf(entry), ...entry.events.map(sentenceOf)].join("\n");
    texts.set(entry, (known = { size: entry.size, text }));
  }
  const { completion } = entry;
  if (!completion) return known.text;
  return `${known.text} ${wordsOf(Ending, completion.ending)} ${completion.refusal?.message ?? ""}`;
}
