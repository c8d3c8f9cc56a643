import { Client, type ConnectionState } from "@arbiter/client";
import { createContext } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "./model/format.ts";
import { watchHealth, type Health } from "./model/health.ts";
import { permissionsOf, type Permissions } from "./model/permissions.ts";
import { isOutage } from "./model/probe.ts";

const RETRY_MS = 2000;

/** The connection to the gateway that served the page. It is replaced at each change of state. */
export interface Gateway {
  client: Client;
  state: ConnectionState;
  /** Absent until it has been probed over the present connection. */
  health?: Health;
}

export const GatewayContext = createContext<Gateway | undefined>(undefined);

/** Connects for as long as there is a token. */
export function useConnection(token: string): Gateway | undefined {
  const [gateway, setGateway] = useState<Gateway & { token: string }>();
  useEffect(() => {
    if (!token) return undefined;
    const client = new Client({ url: new URL("..", location.href).href, token });
    let stopProbing: (() => void) | undefined;
    setGateway({ token, client, state: client.state });
    const stopListening = client.on("state", (state) => {
      stopProbing?.();
      setGateway({ token, client, state });
      if (state.status !== "open") return;
      stopProbing = watchHealth(client, (health) => setGateway({ token, client, state, health }));
    });
    return () => {
      stopListening();
      stopProbing?.();
      client.close();
      setGateway(undefined);
    };
  }, [token]);
  // The pages go before their client closes, so that they can send a last command.
  return gateway?.token === token ? gateway : undefined;
}

export function useGateway(): Gateway {
  const gateway = useContext(GatewayContext);
  if (!gateway) throw new Error("useGateway needs a GatewayContext above it");
  return gateway;
}

export function usePermissions(): Permissions {
  const { identity } = useGateway().client;
  return useMemo(() => permissionsOf(identity), [identity]);
}

/** Both are absent until the first reply. */
export interface Answer<T> {
  value?: T;
  error?: string;
}

/**
 * Asks the gateway a question, which must be memoized. It asks again after a reconnection, an outage or
 * a new `revision`, and keeps the old answer meanwhile. One call is out at a time, so a value that
 * changes fast cannot flood the gateway.
 */
export function useAnswer<T>(ask: (client: Client) => Promise<T>, revision?: unknown): Answer<T> {
  const { client, state } = useGateway();
  const [answer, setAnswer] = useState<Answer<T> & { to?: unknown }>({});
  const lastCall = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = state.status === "open";
    const call = async () => {
      if (!isWanted) return;
      try {
        setAnswer({ to: ask, value: await ask(client) });
      } catch (thrown) {
        if (client.state.status === "open") setAnswer({ to: ask, error: messageOf(thrown) });
        if (isOutage(thrown)) setTimeout(enqueue, RETRY_MS);
      }
    };
    const enqueue = () => void (lastCall.current = lastCall.current.then(call));
    enqueue();
    return () => void (isWanted = false);
  }, [ask, client, revision, state]);
  return answer.to === ask ? answer : {};
}
