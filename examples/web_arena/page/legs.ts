import type { Socket } from "@arbiter/client";
import { afterStep, STEP_MS, type Point, type Standing, type Step } from "../motion.ts";

const RECONNECT_MS = 500;
// Three times the longest latency. To walk further during a stall would only be undone.
const MAX_UNANSWERED = 3000 / STEP_MS;

/** A fighter's predicted position: where the game server last put it, and the steps sent since. */
export class Legs {
  readonly #open: () => Socket;
  #socket: Socket;
  #isClosed = false;
  #confirmed: Point | undefined;
  #unanswered: (Step & { speed: number })[] = [];
  #lastSerial = 0;

  constructor(open: () => Socket) {
    this.#open = open;
    this.#socket = this.#connect();
  }

  /** Nothing, while the game server cannot be reached. */
  get position(): Point | undefined {
    const from = this.#confirmed;
    return from && this.#unanswered.reduce((at, step) => afterStep(at, step, step.speed), from);
  }

  get isCutOff(): boolean {
    return this.#isClosed || this.#unanswered.length >= MAX_UNANSWERED;
  }

  step(direction: Point, speed: number): void {
    if (!this.#confirmed || this.isCutOff) return;
    const step = { ...direction, serial: ++this.#lastSerial };
    this.#unanswered.push({ ...step, speed });
    this.#socket.send(JSON.stringify(step));
  }

  // A browser closes the sockets of a page that it freezes, or keeps for the Back button.
  #connect(): Socket {
    const socket = this.#open();
    socket.addEventListener("message", ({ data }) => {
      const standing = JSON.parse(String(data)) as Standing;
      this.#isClosed = false;
      this.#confirmed = standing;
      this.#unanswered = this.#unanswered.filter(({ serial }) => serial > standing.serial);
    });
    socket.addEventListener("close", () => {
      this.#isClosed = true;
      this.#confirmed = undefined;
      this.#unanswered = [];
      setTimeout(() => (this.#socket = this.#connect()), RECONNECT_MS);
    });
    return socket;
  }
}
