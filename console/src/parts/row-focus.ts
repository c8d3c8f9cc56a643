import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const CONTROLS = "a, button, input";

/**
 * Makes one row of a list its only stop for the Tab key, and moves between rows by the arrows, Page Up,
 * Page Down, Home and End. Each row is an `li` with a `data-index`, and need not exist until it is
 * scrolled to. It returns the handlers for the scrolling element.
 */
export function useRowFocus(ref: RefObject<HTMLElement | null>, count: number, rowHeight: number) {
  const wanted = useRef<number>(undefined);

  const update = () => {
    const list = ref.current;
    if (!list) return;
    const rows = [...list.querySelectorAll<HTMLElement>("li[data-index]")];
    const at = (index: number | undefined) => rows.find((row) => indexOf(row) === index);
    const arrived = at(wanted.current);
    const stop =
      arrived ??
      rows.find((row) => row.contains(document.activeElement)) ??
      rows.find((row) => row.querySelector("[aria-current=true]")) ??
      at(Math.ceil(list.scrollTop / rowHeight));
    for (const row of rows) {
      for (const control of controlsOf(row)) control.tabIndex = row === stop ? 0 : -1;
    }
    if (!arrived) return;
    wanted.current = undefined;
    controlsOf(arrived)[0]?.focus({ preventScroll: true });
  };
  useLayoutEffect(update);

  const onKeyDown = (event: KeyboardEvent) => {
    const list = ref.current;
    const row = (event.target as Element).closest<HTMLElement>("li[data-index]");
    if (!list || !row) return;
    const page = Math.floor(list.clientHeight / rowHeight);
    const steps: Record<string, number> = {
      ...{ ArrowUp: -1, PageUp: -page, Home: -count },
      ...{ ArrowDown: 1, PageDown: page, End: count },
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const index = Math.min(Math.max((wanted.current ?? indexOf(row)) + step, 0), count - 1);
    const top = index * rowHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, top + rowHeight - list.clientHeight), top);
    wanted.current = index;
    update();
  };

  return { onKeyDown, onFocusIn: update };
}

function indexOf(row: HTMLElement): number {
  return Number(row.dataset.index);
}

function controlsOf(row: HTMLElement): HTMLElement[] {
  const controls = [...row.querySelectorAll<HTMLElement>(CONTROLS)];
  if (controls.length === 0) return [row];
  row.removeAttribute("tabindex");
  return controls;
}
