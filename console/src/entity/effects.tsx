import type { ActiveEffect, Entity } from "@arbiter/client";
import { formatDuration, formatNumber, sortedEntries, US_PER_SECOND } from "../model/format.ts";
import { DefinitionLink, EntityLink } from "../world/links.tsx";
import { useScene } from "../world/scene.ts";
import { Section, TimeBar } from "./section.tsx";

// An entity can have 10,000.
const MAX_SHOWN = 200;

export function Effects({ entity }: { entity: Entity }) {
  const { effects } = entity;
  const title =
    effects.length > MAX_SHOWN ? `Newest ${MAX_SHOWN} of ${effects.length} effects` : "";
  return (
    <Section title={title || "Effects"} class="effects">
      {effects.slice(-MAX_SHOWN).map((effect) => (
        <EffectRow key={effect.handle.toString()} effect={effect} holder={entity.id} />
      ))}
    </Section>
  );
}

function EffectRow({ effect, holder }: { effect: ActiveEffect; holder: string }) {
  const { observation } = useScene();
  const { stacks, level, source, inhibited, variables } = effect;
  const leftUs = observation.remainingUs(effect);
  return (
    <li class={inhibited ? "dim" : ""}>
      <div class="line">
        <DefinitionLink kind="effect" name={effect.effect} />
        {stacks > 1 && <span class="badge busy">×{stacks}</span>}
        {inhibited && <span class="badge">inhibited</span>}
        <span class="dim grow">
          {level !== 1 && `level ${formatNumber(level)} `}
          {source && source !== holder && (
            <>
              from <EntityLink id={source} />
            </>
          )}
        </span>
        <span class="dim">{timeLeft(effect, leftUs)}</span>
      </div>
      {leftUs < Infinity && (
        <TimeBar
          label={`Time left of ${effect.effect}`}
          share={observation.countdowns.shareLeft(effect)}
        />
      )}
      {sortedEntries(variables).map(([name, value]) => (
        <div key={name} class="dim">
          {name} = {formatNumber(value)}
        </div>
      ))}
    </li>
  );
}

function timeLeft({ clock, rate }: ActiveEffect, leftUs: number): string {
  if (leftUs === Infinity) return "no end";
  if (clock) return `${formatNumber(leftUs / US_PER_SECOND)} × ${clock}`;
  return rate === 0 ? `stopped at ${formatDuration(leftUs)}` : formatDuration(leftUs);
}
