import type { Client } from "@arbiter/client";
import type { Consequence, World } from "@arbiter/client/api";
import { useCallback, useState } from "preact/hooks";
import { useAnswer, useGateway } from "../gateway.ts";
import { formatCount, shortId } from "../model/format.ts";
import { resolvePack, upgrade } from "../model/upgrades.ts";
import { rereadWorld } from "../model/worlds.ts";
import { Differences } from "../packs/differences.tsx";
import { namesOf, usePublications } from "../packs/publications.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Field, Form, Problem } from "../parts/form.tsx";

interface UpgradeDialogProps {
  world: World;
  onClose: () => void;
}

/** Shows what an upgrade would change, in the rules and in the world, and then makes it. */
export function UpgradeDialog(props: UpgradeDialogProps) {
  const [world] = useState(props.world);
  // Each press of Review makes a new one, so the same name can be reviewed again.
  const [choice, setChoice] = useState({ pack: world.packName });
  const names = namesOf(usePublications().value);
  return (
    <Dialog title={`Upgrade the world “${world.id}”`} onClose={props.onClose}>
      <Form onSubmit={(entries) => setChoice({ pack: entries.id("pack") })}>
        <Field
          name="pack"
          label="To the pack"
          required
          defaultValue={world.packName}
          suggestions={names}
        />
        <button>Review</button>
      </Form>
      {choice.pack && <Review world={world} choice={choice} onClose={props.onClose} />}
    </Dialog>
  );
}

function Review({
  world: known,
  choice,
  onClose,
}: UpgradeDialogProps & { choice: { pack: string } }) {
  const { client } = useGateway();
  const ask = useCallback(
    async (client: Client) => {
      const target = await resolvePack(client, choice.pack);
      const world = await rereadWorld(client, known);
      const dryRun = { world: world.id, pack: target.packId, dryRun: true };
      const { changes, losses } = await client.call("upgradeWorld", dryRun);
      return { world, target, changes, losses };
    },
    [choice, known],
  );
  const { value: review, error } = useAnswer(ask);
  if (!review) return error ? <Problem text={error} /> : <p class="dim">Trying it out…</p>;

  const { world, target, changes, losses } = review;
  const isNewName = target.pack !== target.packId && target.pack !== world.packName;
  if (target.packId === world.packId && !isNewName)
    return <p>The world has this version already.</p>;
  const confirm = async () => {
    await upgrade(client, world, target);
    onClose();
  };
  return (
    <>
      {target.packId === world.previousPackId && (
        <p class="warn">This is a rollback, to the version that it had before its last upgrade.</p>
      )}
      {isNewName && <p class="warn">From then on, the world follows “{target.pack}”.</p>}
      <Differences before={world.packId} after={target.packId} />
      {changes.length > 0 && (
        <section>
          <h4>In this world</h4>
          <ul>
            {changes.map((change, at) => (
              <li key={at}>{lineOf(change)}</li>
            ))}
          </ul>
        </section>
      )}
      {losses.length > 0 ? (
        <Problem text={["It would lose state:", ...losses.map(lineOf)].join("\n")} />
      ) : (
        <Form class="actions" onSubmit={confirm}>
          <button class="primary">
            Upgrade {world.id} to {shortId(target.packId)}
          </button>
        </Form>
      )}
    </>
  );
}

function lineOf({ text, count, entity }: Consequence): string {
  const who = count > 1 ? `${formatCount(count)} times${entity && `, first ${entity}`}` : entity;
  return who ? `${text} (${who})` : text;
}
