import { useMemo, useState } from "preact/hooks";
import { Form } from "../parts/form.tsx";
import { Empty } from "../parts/panel.tsx";
import { go, type Route } from "../route.ts";
import { BanList } from "./bans.tsx";
import { CharacterPage } from "./character-page.tsx";
import { InstancePage } from "./instance-page.tsx";
import { routeTo, SUBJECTS, type Subject } from "./links.tsx";
import { PlayerPage } from "./player-page.tsx";
import { ChangesContext } from "./reading.ts";
import { useRights } from "./rights.ts";
import "./support.css";

const PAGES = { character: CharacterPage, player: PlayerPage, instance: InstancePage };
const LABELS = { character: "Character", player: "Player", instance: "Item" };

export function SupportPage({ route }: { route: Route }) {
  const [count, setCount] = useState(0);
  const changes = useMemo(() => ({ count, onChange: () => setCount((n) => n + 1) }), [count]);
  const subject = SUBJECTS.find((each) => route[each]);
  const id = subject && route[subject];
  const Page = subject && PAGES[subject];
  // The key keeps what was typed for one character from being sent to the next.
  return (
    <ChangesContext.Provider value={changes}>
      <main class="support" key={`${subject}/${id}`}>
        <Finder subject={subject} id={id} />
        {Page && id ? <Page id={id} /> : <Start />}
      </main>
    </ChangesContext.Provider>
  );
}

function Finder({ subject = "character", id }: { subject?: Subject; id?: string }) {
  const [chosen, setChosen] = useState(subject);
  return (
    <search>
      <Form onSubmit={(entries) => go(routeTo(chosen, entries.text("id").trim()))}>
        <select
          aria-label="Look for"
          value={chosen}
          onChange={({ currentTarget }) => setChosen(currentTarget.value as Subject)}
        >
          {SUBJECTS.map((each) => (
            <option key={each} value={each}>
              {LABELS[each]}
            </option>
          ))}
        </select>
        <input
          class="field"
          name="id"
          aria-label="ID"
          placeholder="Its exact ID"
          defaultValue={id}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          required
        />
        <button class="primary">Find</button>
      </Form>
      <span class="dim">Times are in UTC</span>
    </search>
  );
}

function Start() {
  return (
    <>
      <Empty>Find a character, a player or one item by its ID.</Empty>
      {useRights().ban && <BanList />}
    </>
  );
}
