import { SessionRequestSchema, SessionResponseSchema } from "@arbiter/client/api";
import {
  fromBinary,
  fromJsonString,
  toBinary,
  toJsonString,
  type DescMessage,
} from "@bufbuild/protobuf";

function textOf(schema: DescMessage, data: unknown): string {
  return typeof data === "string"
    ? data
    : toJsonString(schema, fromBinary(schema, new Uint8Array(data as ArrayBuffer)));
}

/** The messages of the clients that are given its `WebSocket`, as JSON whatever their encoding. */
export class Tap {
  readonly sent: string[] = [];
  readonly received: string[] = [];
  /** How many of those received were in binary frames. */
  readonly frames = { binary: 0 };
  readonly WebSocket: new (url: string) => WebSocket;
  readonly #sockets: WebSocket[] = [];

  constructor() {
    const [sent, received, frames, sockets] = [
      this.sent,
      this.received,
      this.frames,
      this.#sockets,
    ];
    this.WebSocket = class extends WebSocket {
      constructor(url: string) {
        super(url);
        sockets.push(this);
        this.addEventListener("message", ({ data }) => {
          received.push(textOf(SessionResponseSchema, data));
          if (typeof data !== "string") frames.binary++;
        });
      }

      override send(data: string | Uint8Array<ArrayBuffer>): void {
        sent.push(textOf(SessionRequestSchema, data));
        super.send(data);
      }
    };
  }

  /** Hands the first client a binary message, as if from the gateway. */
  deliver(json: string): void {
    const data = toBinary(SessionResponseSchema, fromJsonString(SessionResponseSchema, json));
    this.#sockets[0]?.dispatchEvent(new MessageEvent("message", { data }));
  }
}
