import type { World } from "@arbiter/client/api";
import { useGateway } from "../gateway.ts";
import type { Entries } from "../model/entries.ts";
import { counted } from "../model/format.ts";
import { rereadWorld } from "../model/worlds.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Form } from "../parts/form.tsx";

interface DeleteDialogProps {
  world: World;
  onClose: () => void;
  onDeleted: () => void;
}

export function DeleteDialog({ world, onClose, onDeleted }: DeleteDialogProps) {
  const { client } = useGateway();
  const remove = async (entries: Entries) => {
    await rereadWorld(client, world);
    await client.call("deleteWorld", { world: world.id, force: entries.has("force") });
    onDeleted();
  };
  return (
    <Dialog title={`Delete the world “${world.id}”?`} onClose={onClose}>
      <p>
        It has {counted(world.entityCount, "entity", "entities")}. All that is in it is destroyed,
        and this cannot be undone.
      </p>
      <Form class="actions" onSubmit={remove}>
        <label class="switch">
          <input type="checkbox" name="force" /> Even if it has characters, who are then lost
        </label>
        <button class="danger">Delete {world.id}</button>
      </Form>
    </Dialog>
  );
}
