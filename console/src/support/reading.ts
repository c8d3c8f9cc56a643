// No event tells of a change to a character's history, saves or ban, so these pages poll.
import type { Client } from "@arbiter/client";
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { useGateway } from "../gateway.ts";
import { messageOf } from "../model/format.ts";

const POLL_MS = 2500;
// The gateway may wait 3 seconds for the history before it answers.
const OVERDUE_MS = POLL_MS + 4000;

/** Lets whatever changes something have the whole page read again at once. */
export const ChangesContext = createContext({ count: 0, onChange: (): void => undefined });

export interface Reading<T> {
  /** The last answer, if there has been one. */
  last?: { value: T; at: Date };
  /** Why there is no current answer. */
  problem?: string;
}

/** The answer, unless it may be out of date. */
export function currentOf<T>({ last, problem }: Reading<T>): T | undefined {
  return problem ? undefined : last?.value;
}

/** Keeps asking a question, which must be memoized, for as long as the tab is in view. */
export function useReading<T>(ask: (client: Client) => Promise<T>): Reading<T> {
  const { client, state } = useGateway();
  const changes = useContext(ChangesContext).count;
  const isOpen = state.status === "open";
  const [reading, setReading] = useState<Reading<T> & { of?: unknown }>({});

  useEffect(() => {
    const doubt = (problem: string) =>
      setReading((old) => ({ of: ask, last: old.of === ask ? old.last : undefined, problem }));
    if (!isOpen) {
      doubt("the gateway cannot be reached");
      return undefined;
    }
    const expectAnswer = () => setTimeout(() => doubt("no answer has come yet"), OVERDUE_MS);
    let overdue = expectAnswer();
    let next: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    const poll = async () => {
      if (!document.hidden) {
        const [result] = await Promise.allSettled([ask(client)]);
        if (!isWanted) return;
        clearTimeout(overdue);
        if (result.status === "fulfilled") {
          setReading({ of: ask, last: { value: result.value, at: new Date() } });
          overdue = expectAnswer();
        } else {
          doubt(messageOf(result.reason));
        }
      }
      next = setTimeout(() => void poll(), POLL_MS);
    };
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(overdue);
      clearTimeout(next);
    };
  }, [ask, client, isOpen, changes]);

  return reading.of === ask ? reading : {};
}
