import { Reason, type Client, type Entity, type Refusal } from "@arbiter/client";
import type { Grant } from "@arbiter/client/api";
import { useCallback, useMemo } from "preact/hooks";
import { formatDuration, formatNumber, wordsOf } from "../model/format.ts";
import { DefinitionLink } from "../world/links.tsx";
import { useScene, useWorldAnswer } from "../world/scene.ts";
import { Section, TimeBar } from "./section.tsx";

export function Abilities({ entity }: { entity: Entity }) {
  // A condition can read the time or any other entity, so it is also checked at each beat.
  const { beats } = useScene().observation;
  const { attributes, effects, tags, runs, containers, properties } = entity;
  const revision = useMemo(
    () => [attributes, effects, tags, runs, containers, properties, beats],
    [attributes, effects, tags, runs, containers, properties, beats],
  );
  return (
    <Section title="Abilities" class="abilities">
      {entity.grants.map((grant) => (
        <AbilityRow key={grant.handle.toString()} {...{ entity, grant, revision }} />
      ))}
    </Section>
  );
}

function AbilityRow(props: { entity: Entity; grant: Grant; revision: unknown }) {
  const { world, countdowns, timeUs } = useScene().observation;
  const { id: entity, effects, runs } = props.entity;
  const { ability, handle, level, input } = props.grant;
  const ask = useCallback(
    (client: Client) =>
      client.call("canActivate", { world: world.id, activate: { entity, handle } }),
    [entity, handle, world],
  );
  const { value: check } = useWorldAnswer(ask, props.revision);
  const readyAtUs = check?.refusal?.readyAtUs ?? 0n;
  const cooldown = effects.find(({ expiresAtUs }) => readyAtUs > 0n && expiresAtUs === readyAtUs);
  const leftUs = Math.max(Number(readyAtUs) - timeUs, 0);
  return (
    <li>
      <div class="line">
        <DefinitionLink kind="ability" name={ability} />
        <span class="dim grow">
          {level !== 1 && `level ${formatNumber(level)} `}
          {input}
        </span>
        {runs.some((run) => run.ability === ability) && <span class="badge busy">running</span>}
        {check && <Readiness refusal={check.refusal} leftUs={leftUs} />}
      </div>
      {cooldown && (
        <TimeBar label={`Cooldown of ${ability}`} share={countdowns.shareLeft(cooldown)} />
      )}
    </li>
  );
}

function Readiness({ refusal, leftUs }: { refusal: Refusal | undefined; leftUs: number }) {
  if (!refusal) return <span class="good">ready</span>;
  const { reason, message } = refusal;
  if (reason === Reason.ALREADY_ACTIVE) return null;
  // The check names no target, so this is no fault of the entity's.
  if (reason === Reason.INVALID_TARGET) return <span class="good">ready for a target</span>;
  if (reason === Reason.MISSING_ENTITY || reason === Reason.MISSING_VALUE) {
    return (
      <span class="dim" title={message}>
        needs {reason === Reason.MISSING_ENTITY ? "a target" : "a value"}
      </span>
    );
  }
  return (
    <span class="warn" title={message}>
      {wordsOf(Reason, reason)}
      {leftUs > 0 && ` ${formatDuration(leftUs)}`}
    </span>
  );
}
