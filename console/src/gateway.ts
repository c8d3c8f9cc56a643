import { Client, type ConnectionState } from "@arbiter/client";
import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "./model/format.ts";

/** The connection to the gateway that served the page. It is replaced at each change of state. */
export interface Gateway {
  client: Client;
  state: ConnectionState;
}

export const GatewayContext = createContext<Gateway | undefined>(undefined);

/** Connects for as long as there is a token. */
export function useConnection(token: string): Gateway | undefined {
  const [gateway, setGateway] = useState<Gateway>();
  useEffect(() => {
    if (!token) return undefined;
    const client = new Client({ url: new URL("..", location.href).href, token });
    setGateway({ client, state: client.state });
    const stop = client.on("state", (state) => setGateway({ client, state }));
    return () => {
      stop();
      client.close();
      setGateway(undefined);
    };
  }, [token]);
  return gateway;
}

export function useGateway(): Gateway {
  const gateway = useContext(GatewayContext);
  if (!gateway) throw new Error("useGateway needs a GatewayContext above it");
  return gateway;
}

/** Both are absent until the first reply. */
export interface Answer<T> {
  value?: T;
  error?: string;
}

/**
 * Asks the gateway a question, which must be memoized. It asks again after a reconnection or a new
 * `revision`, and keeps the old answer meanwhile. One call is out at a time, so a value that changes
 * fast cannot flood the gateway.
 */
export function useAnswer<T>(ask: (client: Client) => Promise<T>, revision?: unknown): Answer<T> {
  const { client, state } = useGateway();
  const [answer, setAnswer] = useState<Answer<T> & { to?: unknown }>({});
  const lastCall = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = state.status === "open";
    lastCall.current = lastCall.current.then(async () => {
      if (!wanted) return;
      try {
        setAnswer({ to: ask, value: await ask(client) });
      } catch (thrown) {
        if (client.state.status === "open") setAnswer({ to: ask, error: messageOf(thrown) });
      }
    });
    return () => void (wanted = false);
  }, [ask, client, revision, state]);
  return answer.to === ask ? answer : {};
}
