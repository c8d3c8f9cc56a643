import { useState } from "preact/hooks";
import { usePermissions } from "../gateway.ts";
import { UpgradeDialog } from "../manage/upgrade-dialog.tsx";
import { shortId } from "../model/format.ts";
import { useCurrentVersion } from "../packs/publications.ts";
import { hrefOf } from "../route.ts";
import { useScene } from "./scene.ts";

/** A link to the world's pack, word of when the name that it follows has moved on, and its upgrade. */
export function PackVersion() {
  const { observation, route } = useScene();
  const { header } = observation;
  const { packId, packName } = header;
  const { manage } = usePermissions();
  const [isUpgrading, setUpgrading] = useState(false);
  const { value: current = packId } = useCurrentVersion(packName);
  const link = { world: route.world, entity: route.entity, pack: packId };
  return (
    <>
      <a href={hrefOf(link)}>
        Pack {packName} <code>{shortId(packId)}</code>
      </a>
      {current !== packId && (
        <a class="badge warn" href={hrefOf({ ...link, compare: current })}>
          {packName} is now {shortId(current)}
        </a>
      )}
      {manage && (
        <button class={current === packId ? "" : "primary"} onClick={() => setUpgrading(true)}>
          Upgrade…
        </button>
      )}
      {isUpgrading && <UpgradeDialog world={header} onClose={() => setUpgrading(false)} />}
    </>
  );
}
