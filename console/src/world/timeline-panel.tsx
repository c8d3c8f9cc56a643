import { Ending, type Completion } from "@arbiter/client/api";
import { useState } from "preact/hooks";
import { sentenceOf, toneOf } from "../model/describe.ts";
import { formatTime, shortId, wordsOf } from "../model/format.ts";
import { matcherOf } from "../model/search.ts";
import type { Entry } from "../model/timeline.ts";
import { titleOf } from "../model/titles.ts";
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
  const title = titleOf(entry);
  // Of what happened, changes to attributes are the most telling.
  const rest = events.filter((event) => event !== title.event);
  const changes = rest.filter((event) => toneOf(event) !== "plain");
  const chips = (changes.length > 0 ? changes : rest).slice(0, MAX_CHIPS);
  return (
    <button class="entry" aria-current={isShown} onClick={() => explain({ kind: "entry", entry })}>
      <span class="line">
        <time class="dim">{formatTime(entry.timeUs)}</time>
        <strong class="grow">{title.text}</strong>
        {requestId && <EndingBadge completion={completion} progress={entry.progress} />}
        <code class="dim">{shortId(requestId) || "timer"}</code>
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

export function EndingBadge(props: { completion?: Completion; progress: Entry["progress"] }) {
  const { completion, progress } = props;
  if (!completion) {
    if (progress === "unknown") return null;
    return <span class={`badge ${progress === "running" ? "busy" : ""}`}>{progress}</span>;
  }
  const { ending } = completion;
  const tone = ending === Ending.COMPLETED ? "" : ending === Ending.CANCELLED ? "warn" : "bad";
  return <span class={`badge ${tone}`}>{wordsOf(Ending, ending)}</span>;
}

// Filtering would otherwise put every event into words at each frame.
const texts = new WeakMap<Entry, { size: number; text: string }>();

function textOf(entry: Entry): string {
  let known = texts.get(entry);
  if (known?.size !== entry.size) {
    const text = [entry.requestId, titleOf(entry).text, ...entry.events.map(sentenceOf)].join("\n");
    texts.set(entry, (known = { size: entry.size, text }));
  }
  const { completion } = entry;
  if (!completion) return known.text;
  return `${known.text} ${wordsOf(Ending, completion.ending)} ${completion.refusal?.message ?? ""}`;
}
