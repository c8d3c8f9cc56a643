import { useEffect, useState } from "preact/hooks";

const BEAT_MS = 5000;

/** A number that grows every few seconds, as the `revision` of what no event tells of. */
export function useBeat(): number {
  const [beats, setBeats] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setBeats((count) => count + 1), BEAT_MS);
    return () => clearInterval(timer);
  }, []);
  return beats;
}
