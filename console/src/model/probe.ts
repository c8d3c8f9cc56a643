import { ArbiterError, Code } from "@arbiter/client";
import { messageOf } from "./format.ts";

/** How long a probe waits between an answer and its next question. */
const PROBE_INTERVAL_MS = 1000;
// The gateway tries a dead resolver for longer than this before it says why.
const PATIENCE_MS = 3000;

/** Whether an error says that a service is out of reach, and nothing about the call itself. */
export function isOutage(thrown: unknown): thrown is ArbiterError {
  return (
    thrown instanceof ArbiterError && (thrown.retryable || thrown.code === Code.DEADLINE_EXCEEDED)
  );
}

/**
 * Makes a call again and again, to learn whether the services behind the gateway answer. `report` gets
 * what is wrong, or nothing after a success. It returns the function that stops it.
 */
export function startProbe(
  call: () => Promise<unknown>,
  report: (problem: string | undefined) => void,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStopped = false;
  let problem: string | undefined;
  const run = async () => {
    timer = setTimeout(() => report(problem ?? "the backend is not answering"), PATIENCE_MS);
    problem = await call().then(() => undefined, messageOf);
    clearTimeout(timer);
    if (isStopped) return;
    timer = setTimeout(() => void run(), PROBE_INTERVAL_MS);
    report(problem);
  };
  void run();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
