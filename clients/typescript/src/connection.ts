import type { Authenticated } from "./api.js";
import { Emitter } from "./emitter.js";
import type { Encoding } from "./encoding.js";
import { ArbiterError, Code, errorFrom } from "./errors.js";
import { RoundTrip } from "./round-trip.js";
import { Session } from "./session.js";
import type { Method, RequestOf, ResponseOf, SocketConstructor } from "./session.js";
import { Backoff, Timer, Waiters, within } from "./timing.js";

export interface ClientOptions {
  /** The gateway's web port, as in `wss://play.example` or `http://127.0.0.1:7401`. */
  url: string;
  /** A token, or a function that is asked for one at each connection and before each expiry. */
  token: string | (() => string | Promise<string>);
  /** The default is the global one. */
  WebSocket?: SocketConstructor;
  /** The default is `binary`, unless the class in `WebSocket` has no `binaryType`. */
  encoding?: Encoding;
  /** How long the gateway may be silent before the link counts as dead. The default is 9,000. */
  silenceMs?: number;
}

export interface Timeout {
  /** How long to wait. The default is 20,000. */
  timeoutMs?: number;
}

/** Who the token says that the client is. */
export interface Identity {
  subject: string;
  role: string;
  /** If the token is limited to worlds: their IDs. One that ends in `*` is a prefix. */
  worlds?: string[];
}

/** `error` is why the last connection ended. There is none at first, or after `close()`. */
export interface ConnectionState {
  status: "connecting" | "open" | "closed";
  error?: ArbiterError;
}

export const DEFAULT_TIMEOUT_MS = 20_000;
const DEFAULT_SILENCE_MS = 9000;
// One refusal may be a token that expired on the way, or a key that a gateway has yet to read.
const MAX_REFUSALS = 3;
const RENEWAL_LEAD_MS = 60_000;
const LEAST_RENEWAL_DELAY_MS = 250;
// A session that ends sooner than this does not reset the backoff.
const STABLE_MS = 2000;

/** Keeps one authenticated session open. */
export class Connection extends Emitter<{ state: ConnectionState }> {
  /** @internal */
  readonly roundTrip = new RoundTrip();
  readonly #options: ClientOptions;
  readonly #url: string;
  readonly #encoding: Encoding;
  readonly #backoff = new Backoff();
  // Reconnects while there is no session, and renews the token while there is one.
  readonly #timer = new Timer();
  readonly #opening = new Waiters();
  #state: ConnectionState = { status: "connecting" };
  #session: Session | undefined;
  #identity: Identity | undefined;
  #refusals = 0;
  #openedAt = 0;
  #expiry = 0;

  /** Starts to connect, and goes on trying until it is closed. */
  constructor(options: ClientOptions) {
    super();
    this.#options = options;
    const Socket: SocketConstructor = options.WebSocket ?? WebSocket;
    this.#encoding = options.encoding ?? ("binaryType" in Socket.prototype ? "binary" : "json");
    this.#url = sessionUrl(options.url, this.#encoding);
    void this.#connect(Socket);
  }

  get state(): ConnectionState {
    return this.#state;
  }

  /** Known once the first connection has opened. */
  get identity(): Identity | undefined {
    return this.#identity;
  }

  /** @internal */
  get session(): Session | undefined {
    return this.#state.status === "open" ? this.#session : undefined;
  }

  /** @internal Why nothing more can be done, once that is so. */
  get closedBy(): ArbiterError | undefined {
    if (this.#state.status !== "closed") return undefined;
    return this.#state.error ?? new ArbiterError(Code.CANCELLED, "the client was closed");
  }

  /** Resolves when the connection is open. */
  async ready({ timeoutMs = DEFAULT_TIMEOUT_MS }: Timeout = {}): Promise<void> {
    if (this.closedBy) throw this.closedBy;
    if (this.session) return;
    const why = () => this.#state.error?.message ?? "the gateway has not answered";
    await within(timeoutMs, this.#opening.wait(), why);
  }

  /**
   * Makes any call of the API that has one reply, once there is a connection. It is not retried, and
   * rejects with an ArbiterError.
   *
   *     const { entity } = await client.call("getEntity", { world: "pit", entity: "red" });
   */
  async call<M extends Method>(
    method: M,
    request: RequestOf<M>,
    { timeoutMs = DEFAULT_TIMEOUT_MS }: Timeout = {},
  ): Promise<ResponseOf<M>> {
    const deadline = performance.now() + timeoutMs;
    const left = () => Math.max(deadline - performance.now(), 0);
    while (!this.session) await this.ready({ timeoutMs: left() });
    const { session } = this;
    const answered = new Promise<ResponseOf<M>>((resolve, reject) => {
      session.call(method, request, (reply) => {
        if (reply instanceof ArbiterError) reject(this.closedBy ?? reply);
        else resolve(reply);
      });
    });
    return within(left(), answered, () => `${method} got no reply in time`);
  }

  /** Asks for a token now, as for a world that the present one lacks. False if the token is fixed. */
  renewToken(): boolean {
    const { session } = this;
    if (typeof this.#options.token === "string") return false;
    if (session) this.#timer.start(0, () => this.#renew(session));
    return true;
  }

  /** Ends the connection and its worlds for good. All that is pending settles. */
  close(): void {
    this.#close();
  }

  #close(error?: ArbiterError): void {
    if (this.#state.status === "closed") return;
    this.#timer.stop();
    this.#enter({ status: "closed", error });
    const why = error ?? new ArbiterError(Code.CANCELLED, "the client was closed");
    this.#opening.reject(why);
    this.#session?.end(why);
  }

  #enter(state: ConnectionState): void {
    this.#state = state;
    this.emit("state", state);
  }

  async #token(): Promise<string> {
    const { token } = this.#options;
    return typeof token === "string" ? token : token();
  }

  async #connect(Socket: SocketConstructor): Promise<void> {
    const retry = (error: ArbiterError) => {
      if (this.closedBy) return;
      if (!error.retryable && !this.session && ++this.#refusals >= MAX_REFUSALS) {
        this.#close(error);
        return;
      }
      if (this.session && performance.now() - this.#openedAt > STABLE_MS) this.#backoff.reset();
      this.#timer.start(this.#backoff.next(error), () => void this.#connect(Socket));
      this.#enter({ status: "connecting", error });
    };
    try {
      const token = await this.#token();
      if (this.closedBy) return;
      const session: Session = new Session(new Socket(this.#url), {
        encoding: this.#encoding,
        roundTrip: this.roundTrip,
        silenceMs: this.#options.silenceMs ?? DEFAULT_SILENCE_MS,
        onOpen: () => this.#authenticate(session, token),
        onEnd: retry,
      });
      this.#session = session;
    } catch (thrown) {
      retry(errorFrom(Code.UNAVAILABLE, thrown));
    }
  }

  #authenticate(session: Session, token: string): void {
    session.call("authenticate", { token }, (reply) => {
      if (reply instanceof ArbiterError) {
        session.end(reply);
        return;
      }
      const { subject, role } = this.#identity ?? reply;
      // Keys belong to a subject, so a retry as another would run the command twice.
      if (reply.subject !== subject || reply.role !== role) {
        const why = "the new token has another subject or role, which needs a new client";
        this.#close(new ArbiterError(Code.UNAUTHENTICATED, why));
        return;
      }
      session.role = role;
      this.#refusals = 0;
      this.#openedAt = performance.now();
      this.#adopt(reply);
      this.#planRenewal(session);
      this.#opening.resolve();
      this.#enter({ status: "open" });
    });
  }

  #adopt({ subject, role, limited, worlds, expiresInMs }: Authenticated): void {
    this.#identity = limited ? { subject, role, worlds } : { subject, role };
    this.#expiry = performance.now() + Number(expiresInMs);
  }

  // A renewal that fails leaves the old token in force, so it is tried again in what time is left.
  #planRenewal(session: Session): void {
    if (session.ended || typeof this.#options.token === "string") return;
    const leftMs = this.#expiry - performance.now();
    this.#timer.start(Math.max(leftMs - RENEWAL_LEAD_MS, leftMs / 2, LEAST_RENEWAL_DELAY_MS), () =>
      this.#renew(session),
    );
  }

  #renew(session: Session): void {
    const send = (token: string) => {
      session.call("authenticate", { token }, (reply) => {
        if (!(reply instanceof ArbiterError)) this.#adopt(reply);
        this.#planRenewal(session);
      });
    };
    this.#token().then(send, () => this.#planRenewal(session));
  }
}

function sessionUrl(gateway: string, encoding: Encoding): string {
  const url = new URL(gateway.replace(/^http/i, "ws"));
  if (url.protocol !== "ws:" && url.protocol !== "wss:") {
    throw new TypeError(`url: "${gateway}" must start with ws://, wss://, http:// or https://`);
  }
  url.pathname = url.pathname.replace(/(\/v1(\/Session)?)?\/?$/, "/v1/Session");
  url.searchParams.set("encoding", encoding);
  return url.href;
}
