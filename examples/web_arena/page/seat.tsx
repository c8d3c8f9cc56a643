import { inventory } from "@arbiter/client";
import { useEffect, useState } from "preact/hooks";
import { Comparison } from "./comparison.tsx";
import { Field } from "./field.tsx";
import { KEYS } from "./keys.ts";
import { ACTIONS, type Action, type Player } from "./player.ts";

/** One player's half of the page, drawn again at each frame. */
export function Seat({ player, boltRange }: { player: Player; boltRange: number }) {
  const [, setFrame] = useState(0);
  useEffect(() => {
    let request = requestAnimationFrame(function draw(time) {
      setFrame(time);
      request = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(request);
  }, []);
  const { side, lag, problem } = player;
  return (
    <section aria-label={side} class={side}>
      <header>
        <h2>{side}</h2>
        <span class="hint">moves with {KEYS[side].hint}</span>
        <label>
          Latency
          <input
            type="range"
            max={1000}
            step={20}
            value={lag.roundTripMs}
            onInput={({ currentTarget }) => (lag.roundTripMs = currentTarget.valueAsNumber)}
          />
        </label>
        <output>{lag.roundTripMs} ms</output>
      </header>
      <div class="stage">
        <Field player={player} boltRange={boltRange} />
        {problem && <p role="alert">{problem}</p>}
      </div>
      <div class="actions">
        {ACTIONS.map((action, index) => (
          <button key={action} onClick={() => void player.act(action)}>
            <kbd>{KEYS[side].act[index]?.slice(-1)}</kbd> {action}
            <span class="hint">{noteOn(player, action)}</span>
          </button>
        ))}
      </div>
      <div class="readouts">
        <Comparison player={player} />
        <div>
          <h3>Commands</h3>
          <ol>
            {player.attempts.map(({ key, action, fate, detail }) => (
              <li key={key} data-fate={fate}>
                {action} <strong>{fate}</strong> {detail && <span class="hint">({detail})</span>}
              </li>
            ))}
          </ol>
        </div>
      </div>
    </section>
  );
}

function noteOn({ world, side }: Player, action: Action): string {
  const entity = world.entities.get(side);
  if (!entity) return "";
  if (action === "Potion") return `×${inventory.countOf(entity, action)}`;
  const cooldown = entity.effects.find(({ effect }) => effect === `cooldown(${action})`);
  return cooldown ? `${(world.remainingUs(cooldown) / 1e6).toFixed(1)} s` : "";
}
