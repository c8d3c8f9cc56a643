import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useRowFocus } from "./row-focus.ts";
import { useSize } from "./size.ts";

const SPARE_ROWS = 10;

interface LongListProps<T> {
  rows: readonly T[];
  rowHeight: number;
  /** The index of a row to scroll to. */
  reveal?: number;
  /** For a list whose rows shift, so that focus and clicks stay with a row. */
  keyOf?: (row: T) => unknown;
  children: (row: T, index: number) => ComponentChildren;
}

/** A scrolling list that makes elements only for the rows in view. */
export function LongList<T>({ rows, rowHeight, reveal, keyOf, children }: LongListProps<T>) {
  const ref = useRef<HTMLDivElement>(null);
  const { height } = useSize(ref);
  const [scrollTop, setScrollTop] = useState(0);
  useLayoutEffect(() => {
    const list = ref.current;
    if (list && reveal !== undefined) list.scrollTop = reveal * rowHeight - list.clientHeight / 3;
  }, [reveal, rowHeight]);

  const handlers = useRowFocus(ref, rows.length, rowHeight);

  const first = Math.max(Math.floor(scrollTop / rowHeight) - SPARE_ROWS, 0);
  const shown = rows.slice(first, first + Math.ceil(height / rowHeight) + 2 * SPARE_ROWS);
  const style = { height: `${rows.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` };
  return (
    <div
      ref={ref}
      class="scroll"
      {...handlers}
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
    >
      <ul class="long-list" style={style}>
        {shown.map((row, at) => (
          <li
            key={keyOf?.(row) ?? first + at}
            data-index={first + at}
            style={{ height: `${rowHeight}px` }}
          >
            {children(row, first + at)}
          </li>
        ))}
      </ul>
    </div>
  );
}
