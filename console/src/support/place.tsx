import { LocateEntityResponse_State as State } from "@arbiter/client/api";
import type { LocateEntityResponse } from "@arbiter/client/api";

export function Place({ place }: { place: LocateEntityResponse }) {
  const { state, world, to } = place;
  switch (state) {
    case State.PARKED:
      return <span class="badge">Parked</span>;
    case State.IN_WORLD:
      return <span class="badge good">In {world}</span>;
    case State.IN_TRANSIT:
      return (
        <span class="badge warn">
          On its way from {world} to {to}
        </span>
      );
    default:
      return <span class="badge bad">Gone, last in {world}</span>;
  }
}
