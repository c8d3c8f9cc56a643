import { ArbiterError, Code, type Client } from "@arbiter/client";
import { useContext } from "preact/hooks";
import { useGateway } from "../gateway.ts";
import { messageOf } from "../model/format.ts";
import { ChangesContext } from "./reading.ts";

// After any other error, the call may have been carried out.
const REFUSALS = [
  Code.INVALID_ARGUMENT,
  Code.NOT_FOUND,
  Code.PERMISSION_DENIED,
  Code.FAILED_PRECONDITION,
];

/**
 * Makes a call that changes something, and then has the page read again. If its outcome is unknown,
 * the error says so, and ends with `advice`.
 */
export function useChange(advice: string) {
  const { client } = useGateway();
  const { onChange } = useContext(ChangesContext);
  return async <T>(call: (client: Client) => Promise<T>): Promise<T> => {
    try {
      return await call(client);
    } catch (cause) {
      if (cause instanceof ArbiterError && REFUSALS.includes(cause.code)) throw cause;
      const message = `It is not known whether that worked: ${messageOf(cause)}. ${advice}`;
      throw new Error(message, { cause });
    } finally {
      onChange();
    }
  };
}
