import { Reason, type Refusal, type RequestResult } from "@arbiter/client";

/** What has become of a command, in words for a player. */
export interface Fate {
  fate: "predicted" | "sent" | "confirmed" | "rolled back" | "refused" | "unknown";
  detail?: string;
}

const REASONS: Partial<Record<Reason, string>> = {
  [Reason.COOLDOWN]: "not ready yet",
  [Reason.COST]: "too little energy",
  [Reason.BLOCKED]: "stunned or down",
  [Reason.ALREADY_ACTIVE]: "still casting",
  [Reason.INVALID_TARGET]: "out of range",
  [Reason.MISSING_ENTITY]: "a fighter is gone",
  [Reason.MISSING_ITEMS]: "none left",
  [Reason.PARENT_REJECTED]: "an earlier cast failed",
};

// By the names in the pack's `requires`.
const CODES: Partial<Record<string, string>> = { unhurt: "health is full" };

function wordsFor({ code, reason }: Refusal): string {
  return CODES[code] ?? REASONS[reason] ?? "against the rules";
}

export function fateOf(result: RequestResult, predicted: boolean): Fate {
  const undone = predicted ? "rolled back" : "refused";
  switch (result.status) {
    case "completed":
      return { fate: "confirmed" };
    case "cancelled":
      return { fate: "confirmed", detail: "then interrupted" };
    case "failed":
      return { fate: "confirmed", detail: "then failed" };
    case "refused":
      return { fate: undone, detail: wordsFor(result.refusal) };
    case "error":
      return { fate: undone, detail: "it could not be run" };
    default:
      return { fate: "unknown", detail: "no answer" };
  }
}
