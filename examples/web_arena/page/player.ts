import { commands, connect } from "@arbiter/client";
import type { Client, CueNotice, World } from "@arbiter/client";
import type { Point, Side } from "../motion.ts";
import type { Ticket } from "../server/site.ts";
import { fateOf, type Fate } from "./fates.ts";
import { Lag } from "./lag.ts";
import { Legs } from "./legs.ts";

export const ACTIONS = ["Bolt", "Bash", "Sprint", "Potion"] as const;
export type Action = (typeof ACTIONS)[number];

/** A command, and what has become of it so far. */
export interface Attempt extends Fate {
  key: string;
  action: Action;
}

const KEPT_ATTEMPTS = 4;
const CUE_MS = 900;

/** One side, with a connection, a replica and a network of its own. */
export class Player {
  readonly side: Side;
  readonly rival: Side;
  readonly lag: Lag;
  readonly client: Client;
  readonly world: World;
  readonly legs: Legs;
  /** Newest first. */
  attempts: Attempt[] = [];
  /** The cues that are playing. */
  readonly cues = new Set<CueNotice>();

  static async join(side: Side): Promise<Player> {
    const lag = new Lag();
    const { match, gateway, world } = await fetchTicket(side);
    const token = () => fetchToken(side, match);
    const client = await connect({ url: gateway, token, WebSocket: lag.Socket });
    return new Player(side, lag, client, await client.join(world));
  }

  private constructor(side: Side, lag: Lag, client: Client, world: World) {
    this.side = side;
    this.rival = side === "red" ? "blue" : "red";
    this.lag = lag;
    this.client = client;
    this.world = world;
    this.legs = new Legs(() => new lag.Socket(`ws://${location.host}/steps/${side}`));
    world.on("cue", (cue) => {
      this.cues.add(cue);
      setTimeout(() => this.cues.delete(cue), CUE_MS);
    });
  }

  /** Why this side cannot play, if it cannot. */
  get problem(): string | undefined {
    const { legs, client, world } = this;
    if (world.closedBy) return `Cut off: ${world.closedBy.message}. Reload the page to try again.`;
    if (legs.isCutOff) return "The game server is not answering. Play goes on when it is back.";
    if (client.state.status === "open" && world.isWatching) return undefined;
    return "Arbiter is not answering. Play goes on when it is back.";
  }

  /** The speed is the predicted one, so a sprint starts with the key press. */
  walk(direction: Point): void {
    this.legs.step(direction, this.world.attribute(this.side, "Speed") ?? 0);
  }

  async act(action: Action): Promise<void> {
    const { side, rival } = this;
    const request = this.world.execute(
      action === "Potion"
        ? commands.useItem(side, { item: action })
        : commands.activate(side, action, { targets: action === "Sprint" ? [] : [rival] }),
    );
    const { key, predicted } = request;
    const attempt: Attempt = { key, action, fate: predicted ? "predicted" : "sent" };
    this.attempts = [attempt, ...this.attempts].slice(0, KEPT_ATTEMPTS);
    Object.assign(attempt, fateOf(await request, predicted));
  }
}

async function fetchTicket(side: Side): Promise<Ticket> {
  const response = await fetch(`/ticket/${side}`);
  if (!response.ok) throw new Error(`the game server gave no ticket: ${await response.text()}`);
  return (await response.json()) as Ticket;
}

/** The client asks at each reconnection. If the match is a new one by then, the page starts again. */
async function fetchToken(side: Side, match: string): Promise<string> {
  const ticket = await fetchTicket(side);
  if (ticket.match !== match) location.reload();
  return ticket.token;
}
