import { useEffect, useState } from "preact/hooks";

const KEYS = [
  "world",
  "entity",
  "pack",
  "file",
  "line",
  "table",
  "compare",
  "support",
  "player",
  "character",
  "instance",
] as const;

/** What is shown, as in `#world=pit&entity=hero`. With both, the pack lies over the world. */
export type Route = Partial<Record<(typeof KEYS)[number], string>>;

export function hrefOf(route: Route): string {
  const pairs = KEYS.flatMap((key) => (route[key] ? [[key, route[key]]] : []));
  return `#${new URLSearchParams(pairs).toString()}`;
}

export function go(route: Route): void {
  location.hash = hrefOf(route);
}

function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const read = () => setRoute(currentRoute());
    addEventListener("hashchange", read);
    read();
    return () => removeEventListener("hashchange", read);
  }, []);
  return route;
}
