import { Reason, type Refusal } from "@arbiter/client";
import { wordsOf } from "../model/format.ts";

/** With every whole digit, since it may be money. */
export function formatAmount(amount: number): string {
  return amount.toLocaleString("en", { maximumFractionDigits: 6 });
}

export function formatRefusal({ message, code, reason }: Refusal): string {
  return message || code || wordsOf(Reason, reason);
}
