// What a client can be put in front of: a gateway, or the library in its own process.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { TestContext } from "node:test";
import {
  SessionRequestSchema,
  SessionResponseSchema,
  type SessionResponse,
} from "@arbiter/client/api";
import { fromBinary, fromJson, toBinary, type JsonObject } from "@bufbuild/protobuf";
import { Proxy } from "../../clients/typescript/test/harness/proxy.ts";
import type { Stack } from "../../clients/typescript/test/harness/stack.ts";
import { Driver } from "./driver.ts";

export type Fault = "hold_up" | "hold_down" | "cut" | "resume";

export interface Latency {
  roundTripMs: number;
  jitterMs: () => number;
}

/** One client, whose network starts cut, and its game server. */
export interface Link {
  driver: Driver;
  network(fault: Fault): Promise<void>;
  /** Makes an admin's call, given as a SessionRequest in JSON. An error is a reply too. */
  call(request: JsonObject): Promise<SessionResponse["kind"]>;
}

/** `words` are the driver's last arguments. */
export type Backend = (
  t: TestContext,
  subject: string,
  words: string[],
  latency: Latency,
) => Promise<Link>;

/** Numbers an admin's calls, and matches the replies to them. */
class Calls {
  readonly #waiting = new Map<number, (reply: SessionResponse["kind"]) => void>();
  readonly #send: (message: Uint8Array<ArrayBuffer>) => void;
  #lastId = 0;

  constructor(send: (message: Uint8Array<ArrayBuffer>) => void) {
    this.#send = send;
  }

  readonly call = (request: JsonObject): Promise<SessionResponse["kind"]> => {
    const id = ++this.#lastId;
    this.#send(toBinary(SessionRequestSchema, fromJson(SessionRequestSchema, { id, ...request })));
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  };

  readonly take = (message: Uint8Array): void => {
    const { id, kind } = fromBinary(SessionResponseSchema, message);
    this.#waiting.get(id)?.(kind);
    this.#waiting.delete(id);
  };
}

export function gateway(stack: Stack, command: string[]): Backend {
  return async (t, subject, words, { roundTripMs, jitterMs }) => {
    const socket = new WebSocket(`ws://127.0.0.1:${stack.port}/v1/Session?encoding=binary`);
    socket.binaryType = "arraybuffer";
    t.after(() => socket.close());
    const calls = new Calls((message) => socket.send(message));
    socket.onmessage = ({ data }) => calls.take(new Uint8Array(data as ArrayBuffer));
    await once(socket, "open");
    const token = stack.token("admin", "host");
    assert.equal((await calls.call({ authenticate: { token } })).case, "authenticate");

    const proxy = new Proxy(stack, roundTripMs, jitterMs);
    t.after(() => proxy.close());
    const url = await proxy.listen();
    proxy.cut();
    const network = (fault: Fault) => {
      if (fault === "cut" || fault === "resume") proxy[fault]();
      else proxy.hold(fault === "hold_up" ? "up" : "down");
      return Promise.resolve();
    };
    const driver = new Driver(t, [...command, url, stack.token("player", subject), ...words]);
    return { driver, network, call: calls.call };
  };
}

export function library(stack: Stack, pack: string, command: string[]): Backend {
  const JITTER_EVERY_MS = 30;
  return async (t, subject, words, { roundTripMs, jitterMs }) => {
    const bundle = join(stack.folder, `${subject}.pack`);
    execFileSync("arbiter", ["bundle", pack, bundle]);
    const driver = new Driver(t, [...command, `local:${bundle}`, subject, ...words]);
    const calls = new Calls((message) =>
      driver.post("admin", Buffer.from(message).toString("base64")),
    );
    driver.onReply = calls.take;
    const delay = () => driver.post("delay", String(Math.round(roundTripMs / 2 + jitterMs())));
    await driver.tell("cut");
    if (roundTripMs > 0) {
      delay();
      const jittering = setInterval(delay, JITTER_EVERY_MS);
      t.after(() => clearInterval(jittering));
    }
    return { driver, network: (fault) => driver.tell(...fault.split("_")), call: calls.call };
  };
}
