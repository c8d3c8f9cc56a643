import { hrefOf, type Route } from "../route.ts";

/** What these pages can look up by ID. */
export const SUBJECTS = ["character", "player", "instance"] as const;
export type Subject = (typeof SUBJECTS)[number];

// What the history has in place of a name that was erased.
const ERASED = "(erased)";

export function routeTo(subject: Subject, id: string): Route {
  return { support: "find", [subject]: id };
}

export function Link({ to, id, text = id }: { to: Subject; id: string; text?: string }) {
  if (!id || id === ERASED) return <>{text}</>;
  return <a href={hrefOf(routeTo(to, id))}>{text}</a>;
}
