import type { Client, CommandInit } from "@arbiter/client";
import { messageOf } from "./format.ts";

export function setPaused(paused: boolean): CommandInit {
  return { kind: { case: "setClock", value: { paused } } };
}

/**
 * Steps a paused real-time world. Only a manual clock takes `advance`, so this resumes the world and
 * pauses it again, and must do so however the step ends.
 */
export class Stepper {
  /** Why the world could not be paused again, if it could not. */
  problem: string | undefined;
  readonly #client: Client;
  readonly #world: string;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(client: Client, world: string) {
    this.#client = client;
    this.#world = world;
  }

  get isStepping(): boolean {
    return this.#timer !== undefined;
  }

  /** Resolves once the world runs. */
  async start(ms: number): Promise<void> {
    if (this.isStepping) return;
    this.problem = undefined;
    this.#timer = setTimeout(this.finish, ms);
    addEventListener("pagehide", this.finish);
    await this.#client.call("execute", { world: this.#world, command: setPaused(false) });
  }

  /** Ends the step now, if there is one. */
  readonly finish = (): void => {
    if (!this.isStepping) return;
    this.abandon();
    const request = { world: this.#world, command: setPaused(true) };
    // `call` sends at once, as a page that is closing must. `execute` outlasts a lost connection.
    this.#client
      .call("execute", request)
      .catch(() => this.#client.execute(request))
      .catch((thrown: unknown) => {
        this.problem = `The world may still be running after the step: ${messageOf(thrown)}`;
      });
  };

  /** For a world that is gone, whose ID another may have by now. */
  abandon(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    removeEventListener("pagehide", this.finish);
  }
}
