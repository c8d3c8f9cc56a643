import "@fontsource-variable/inter";
import { render } from "preact";
import { bindKeys } from "./keys.ts";
import { Legend, readGuide, type Guide } from "./legend.tsx";
import { Player } from "./player.ts";
import { Seat } from "./seat.tsx";
import "./page.css";
import "./field.css";

function Arena({ players, guide }: { players: Player[]; guide: Guide }) {
  return (
    <>
      <header>
        <h1>Arbiter arena</h1>
        <p class="hint">
          Each half is a client with its own connection. It shows a cast at once, and undoes it if
          the server refuses. For a rollback, cast Bolt with your rival outside the ring, or raise
          your latency and cast just as you are bashed. The dashed circle is where the server has
          you.
        </p>
      </header>
      <main>
        {players.map((player) => (
          <Seat key={player.side} player={player} boltRange={guide.Bolt.numbers.range ?? 0} />
        ))}
      </main>
      <Legend guide={guide} />
    </>
  );
}

try {
  const players = await Promise.all([Player.join("red"), Player.join("blue")]);
  const guide = await readGuide(players[0]);
  players.forEach(bindKeys);
  render(<Arena players={players} guide={guide} />, document.body);
} catch (error) {
  console.warn(error);
  const advice = "Could not join the match. See that the arena is running, and reload the page.";
  render(<p role="alert">{advice}</p>, document.body);
}
