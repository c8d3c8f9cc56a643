import type { Socket } from "@arbiter/client";
import { afterStep, type Point, type Standing, type Step } from "../motion.ts";

/** A fighter's predicted position: where the game server last put it, and the steps sent since. */
export class Legs {
  readonly #socket: Socket;
  #confirmed: Point | undefined;
  #unanswered: (Step & { speed: number })[] = [];
  #lastSerial = 0;

  constructor(socket: Socket) {
    this.#socket = socket;
    socket.addEventListener("message", ({ data }) => {
      const standing = JSON.parse(String(data)) as Standing;
      this.#confirmed = standing;
      this.#unanswered = this.#unanswered.filter(({ serial }) => serial > standing.serial);
    });
    socket.addEventListener("close", () => (this.#confirmed = undefined));
  }

  /** Nothing, while the game server cannot be reached. */
  get position(): Point | undefined {
    const from = this.#confirmed;
    return from && this.#unanswered.reduce((at, step) => afterStep(at, step, step.speed), from);
  }

  step(direction: Point, speed: number): void {
    if (!this.#confirmed) return;
    const step = { ...direction, serial: ++this.#lastSerial };
    this.#unanswered.push({ ...step, speed });
    this.#socket.send(JSON.stringify(step));
  }
}
