/** In UTC, as the command line has it. A bigint is microseconds since 1970. */
export function formatDate(date: Date | bigint): string {
  const text = (typeof date === "bigint" ? new Date(Number(date / 1000n)) : date).toISOString();
  return `${text.slice(0, 10)} ${text.slice(11, 19)}`;
}

/** The end of a day such as `2027-01-31`, in microseconds since 1970. */
export function endOfDay(day: string): bigint | undefined {
  const startMs = Date.parse(day);
  return Number.isNaN(startMs) ? undefined : BigInt(startMs + 86_400_000) * 1000n;
}
