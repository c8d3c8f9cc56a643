import { formatCount } from "../model/format.ts";

export const SHOWN_AT_FIRST = 200;

/** The end of a list that is cut short, because its rows have no one height. */
export function ShowMore(props: { shown: number; total: number; onShow: (count: number) => void }) {
  const { shown, total, onShow } = props;
  if (total <= shown) return null;
  return (
    <p class="line padded">
      <span class="dim">
        These are the first {formatCount(shown)} of {formatCount(total)}.
      </span>
      <button onClick={() => onShow(shown * 4)}>Show more</button>
    </p>
  );
}
