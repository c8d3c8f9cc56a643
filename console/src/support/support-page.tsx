import type { Route } from "../route.ts";

export function SupportPage({ route }: { route: Route }) {
  return <main>{route.character}</main>;
}
