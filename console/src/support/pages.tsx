import type { Client } from "@arbiter/client";
import { useCallback, useState } from "preact/hooks";
import { useReading, type Reading } from "./reading.ts";

interface Pages {
  /** Counts from 1. */
  number: number;
  previous?: () => void;
  next?: () => void;
}

/** Keeps reading one page of a list. A new `ask` starts again at the first. */
export function usePages<T extends { nextPageToken: string }>(
  ask: (client: Client, pageToken: string) => Promise<T>,
): Pages & { reading: Reading<T> } {
  const [path, setPath] = useState<{ of?: unknown; tokens: string[] }>({ tokens: [] });
  const tokens = path.of === ask ? path.tokens : [];
  const token = tokens.at(-1) ?? "";
  const reading = useReading(useCallback((client) => ask(client, token), [ask, token]));
  const nextToken = reading.last?.value.nextPageToken;
  const turnTo = (tokens: string[]) => () => setPath({ of: ask, tokens });
  return {
    reading,
    number: tokens.length + 1,
    previous: token ? turnTo(tokens.slice(0, -1)) : undefined,
    next: nextToken ? turnTo([...tokens, nextToken]) : undefined,
  };
}

/** Pages a list that is all here already. */
export function useSlices<T>(all: T[], size: number): Pages & { rows: T[] } {
  const [wanted, setWanted] = useState(1);
  const count = Math.max(Math.ceil(all.length / size), 1);
  const number = Math.min(wanted, count);
  return {
    rows: all.slice((number - 1) * size, number * size),
    number,
    previous: number > 1 ? () => setWanted(number - 1) : undefined,
    next: number < count ? () => setWanted(number + 1) : undefined,
  };
}

// A button that is `disabled` while its page loads would lose the keyboard's focus.
export function Pager({ pages }: { pages: Pages }) {
  const { number, previous, next } = pages;
  if (!previous && !next) return null;
  return (
    <footer class="pager">
      <button aria-disabled={!previous} onClick={previous}>
        Previous
      </button>
      <span class="dim">Page {number}</span>
      <button aria-disabled={!next} onClick={next}>
        Next
      </button>
    </footer>
  );
}
