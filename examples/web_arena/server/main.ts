// Starts Arbiter and the game server on loopback, and runs until Ctrl-C.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import { connect } from "@arbiter/client";
import { LocalArbiter } from "./local-arbiter.ts";
import { Match, WORLD } from "./match.ts";
import { createSite } from "./site.ts";

async function serve(arbiter: LocalArbiter): Promise<void> {
  const { port } = parseArgs({ options: { port: { type: "string", default: "7480" } } }).values;
  const gateway = await arbiter.gateway();
  const admin = await connect({ url: gateway, token: () => arbiter.token("admin", "game") });
  const match = await Match.start(admin);
  const site = createSite(match, async (side) => {
    const token = await arbiter.token("player", side, WORLD);
    return { match: match.id, gateway, world: WORLD, token };
  });
  await once(site.listen(Number(port), "127.0.0.1"), "listening");
  const token = await arbiter.token("admin", "designer");
  console.log(`The arena is up. Ctrl-C stops it.

  play     http://127.0.0.1:${(site.address() as AddressInfo).port}/
  console  ${gateway}/console/#world=${WORLD}&entity=red&token=${token}`);
}

const arbiter = new LocalArbiter();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => arbiter.stop());
serve(arbiter).catch((error: unknown) => {
  console.error(`arena: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
  arbiter.stop();
});
const [code] = (await arbiter.stopped) as [number | null];
process.exit(process.exitCode ?? code);
