import type { Gateway } from "./gateway.ts";

/** Whether what the page shows can be trusted. */
export interface Status {
  label: string;
  tone: "good" | "warn" | "bad" | "";
  /** What is wrong, as a sentence. */
  notice?: string;
}

/** What a page that watches a world knows of it, which is more than the gateway's health says. */
export interface Watch {
  problem: string | undefined;
}

export function statusOf({ state, health }: Gateway, watch: Watch | undefined): Status {
  if (state.status !== "open") return notLive("reconnecting to the gateway");
  const problem = watch ? watch.problem : health?.worlds;
  if (problem) return notLive(problem);
  if (!health) return { label: "Checking…", tone: "" };
  if (!health.history) return { label: "Live", tone: "good" };
  const notice = `Worlds are live, but the history cannot be read: ${health.history}`;
  return { label: "Live, without history", tone: "warn", notice };
}

function notLive(why: string): Status {
  return { label: "Not live", tone: "bad", notice: `This page is not live: ${why}` };
}

/** A bar across the page. While it is `bad`, the styles grey out all that follows it. */
export function Notice({ status }: { status: Status }) {
  if (!status.notice) return null;
  return (
    <aside aria-label="Notice" aria-live="polite" class={`notice ${status.tone}`}>
      {status.notice}
    </aside>
  );
}
