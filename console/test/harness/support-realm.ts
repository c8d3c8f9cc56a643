import assert from "node:assert/strict";
import { commands, connect, type Client, type CommandInit, type Entity } from "@arbiter/client";
import { until } from "../../../clients/typescript/test/harness/until.ts";

const CLASSES = ["Warrior", "Mage"];
const CALLS_AT_ONCE = 500;

interface Backend {
  url: string;
  token(role: string, subject: string): string;
}

/** The game's side of a test: a server that plays `examples/realm`, and an admin that looks on. */
export class Realm {
  readonly admin: Client;
  readonly #server: Client;

  /** The pack must have been published as `realm`. */
  static async open(backend: Backend): Promise<Realm> {
    const as = (role: string, subject: string) =>
      connect({ url: backend.url, token: backend.token(role, subject) });
    const realm = new Realm(await as("admin", "ops"), await as("server", "zone-1"));
    await realm.admin.call("createWorld", { world: "town", pack: "realm" });
    return realm;
  }

  private constructor(admin: Client, server: Client) {
    this.admin = admin;
    this.#server = server;
  }

  close(): void {
    this.admin.close();
    this.#server.close();
  }

  /** Creates `hero-0` and so on, two for each of `player-0` and so on, and waits for the history. */
  async populate(count: number): Promise<void> {
    let next = 0;
    const work = async () => {
      for (let at = next++; at < count; at = next++) {
        await this.create(`hero-${at}`, `player-${Math.floor(at / 2)}`, CLASSES[at % 2]);
      }
    };
    await Promise.all(Array.from({ length: CALLS_AT_ONCE }, work));
    const request = { player: "player-0", fresh: true };
    while ((await this.admin.call("listCharacters", request)).behind);
  }

  async create(entity: string, player: string, archetype = "Warrior"): Promise<void> {
    const request = { pack: "realm", spawn: { entity, archetype, player } };
    await this.#server.call("createCharacter", request, { timeoutMs: 120_000 });
  }

  async run(character: string, command: CommandInit, receipt?: string): Promise<void> {
    const { accepted, refusal } = await this.#server.execute({ character, command, receipt });
    assert.ok(accepted, refusal?.message);
  }

  give(character: string, item: string, count = 1, receipt?: string): Promise<void> {
    return this.run(character, commands.addItems(character, item, count), receipt);
  }

  async logIn(character: string): Promise<void> {
    await this.run(character, commands.transfer(character, "town", { x: 0, y: 0 }));
    await this.#arrival(character, "town");
  }

  async logOut(character: string): Promise<void> {
    await this.run(character, commands.park(character));
    await this.#arrival(character, commands.homeOf(character));
  }

  /** Waits for the letter to arrive. */
  async mail(from: string, to: string, letter: Parameters<typeof commands.mail>[2]): Promise<void> {
    const before = (await this.read(to)).inbox.length;
    await this.run(from, commands.mail(from, to, letter));
    await until(async () => (await this.read(to)).inbox.length > before);
  }

  async claimMail(character: string): Promise<void> {
    for (const { id } of (await this.read(character)).inbox) {
      await this.run(character, commands.claimMail(character, id));
    }
  }

  async read(character: string): Promise<Entity> {
    const { entity } = await this.admin.call("getCharacter", { character });
    assert.ok(entity);
    return entity;
  }

  async instanceOf(character: string, item: string): Promise<string> {
    const containers = Object.values((await this.read(character)).containers);
    const stacks = containers.flatMap(({ stacks }) => Object.values(stacks));
    return stacks.find((stack) => stack.item === item)?.id ?? assert.fail(`no ${item}`);
  }

  #arrival(character: string, world: string): Promise<void> {
    return until(
      async () => (await this.admin.call("getCharacter", { character })).world === world,
    );
  }
}
