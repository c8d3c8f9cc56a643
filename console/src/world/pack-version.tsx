import { useGateway } from "../gateway.ts";
import { usePublications } from "../packs/publications.ts";
import { Form } from "../parts/form.tsx";
import { hrefOf } from "../route.ts";
import { useScene } from "./scene.ts";

/** A link to the world's pack, and an offer to upgrade once its name stands for another version. */
export function PackVersion() {
  const { client } = useGateway();
  const { observation, route } = useScene();
  const { id: world, packId } = observation.header;
  const { value: packs = [] } = usePublications();
  const name = packs.find((each) => each.packId === packId && each.name)?.name;
  const latest = packs.find((each) => each.name === name && each.current)?.packId ?? packId;

  const upgrade = async () => {
    const request = { world, pack: latest };
    const { changes, losses } = await client.call("upgradeWorld", { ...request, dryRun: true });
    const linesOf = (list: typeof changes) => list.map(({ text, count }) => `${text} (${count})`);
    if (losses.length > 0) throw new Error(["It would lose state:", ...linesOf(losses)].join("\n"));
    if (confirm([`Upgrade ${world}, for everyone in it?`, ...linesOf(changes)].join("\n"))) {
      await client.call("upgradeWorld", request);
    }
  };

  return (
    <>
      {latest !== packId && (
        <Form key={latest} onSubmit={upgrade}>
          <button class="primary">Upgrade to the latest {name}</button>
        </Form>
      )}
      <a href={hrefOf({ ...route, pack: packId })}>
        Pack {name} <code>{packId.slice(0, 8)}</code>
      </a>
    </>
  );
}
