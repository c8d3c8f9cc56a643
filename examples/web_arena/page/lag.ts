import type { SocketConstructor } from "@arbiter/client";

/** A network whose round trip can be changed at any time. */
export class Lag {
  roundTripMs = 200;

  /** A WebSocket over this network. */
  readonly Socket: SocketConstructor = socketOver(this);
}

function socketOver(lag: Lag): SocketConstructor {
  return class {
    readonly #socket: WebSocket;
    readonly #up = laneOf(lag);
    readonly #down = laneOf(lag);

    constructor(url: string) {
      this.#socket = new WebSocket(url);
    }

    get binaryType(): string {
      return this.#socket.binaryType;
    }

    set binaryType(type: string) {
      this.#socket.binaryType = type as BinaryType;
    }

    send(data: string | Uint8Array<ArrayBuffer>): void {
      this.#up(() => this.#socket.readyState === WebSocket.OPEN && this.#socket.send(data));
    }

    close(): void {
      this.#up(() => this.#socket.close());
    }

    addEventListener(type: string, listener: (event: never) => void): void {
      this.#socket.addEventListener(type, (event) => this.#down(() => listener(event as never)));
    }
  };
}

// Each timer delivers the oldest, so nothing overtakes when the delay is shortened.
function laneOf(lag: Lag): (deliver: () => unknown) => void {
  const waiting: (() => unknown)[] = [];
  return (deliver) => {
    waiting.push(deliver);
    setTimeout(() => waiting.shift()?.(), lag.roundTripMs / 2);
  };
}
