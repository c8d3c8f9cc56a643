import "@fontsource-variable/inter";
import { render } from "preact";
import { SIDES } from "../motion.ts";
import { bindKeys } from "./keys.ts";
import { Player } from "./player.ts";
import { Seat } from "./seat.tsx";
import "./page.css";
import "./field.css";

function Arena({ players }: { players: Player[] }) {
  return (
    <>
      <h1>Arbiter arena</h1>
      <p class="hint">
        Each half is a client with its own connection. It shows a cast at once, and undoes it if the
        server refuses. For a rollback, cast Bolt with your rival outside the ring, or raise your
        latency and cast just as you are bashed. The dashed circle is where the server has you.
      </p>
      <main>
        {players.map((player) => (
          <Seat key={player.side} player={player} />
        ))}
      </main>
    </>
  );
}

try {
  const players = await Promise.all(SIDES.map((side) => Player.join(side)));
  players.forEach(bindKeys);
  render(<Arena players={players} />, document.body);
} catch (error) {
  render(<p role="alert">The arena did not start. {String(error)}</p>, document.body);
}
