import type { Player } from "./player.ts";

const ABILITIES = ["Bolt", "Bash", "Sprint"] as const;
const TOPICS = [...ABILITIES, "Potion", "Shrine"] as const;

/** The pack's own words and numbers, so that the page repeats none of its rules. */
export type Guide = Record<
  (typeof TOPICS)[number],
  { text: string; numbers: Partial<Record<string, number>> }
>;

export async function readGuide({ world, side }: Player): Promise<Guide> {
  const [{ entries }, tooltips] = await Promise.all([
    world.catalogue(),
    world.tooltips(
      side,
      ABILITIES.map((ability) => ({ ability })),
    ),
  ]);
  const topics = TOPICS.map((topic, index) => {
    const text = entries.find(({ name }) => name === topic)?.display.text ?? "";
    return [topic, { text, numbers: tooltips[index]?.numbers ?? {} }];
  });
  return Object.fromEntries(topics) as Guide;
}

export function Legend({ guide }: { guide: Guide }) {
  return (
    <dl>
      {Object.entries(guide).map(([topic, { text, numbers }]) => (
        <div key={topic}>
          <dt>{topic}</dt> <dd>{text}</dd>
          <dd class="hint">{termsOf(numbers)}</dd>
        </div>
      ))}
    </dl>
  );
}

function termsOf({ "cost.Energy": cost, cooldown, range }: Guide["Bolt"]["numbers"]): string {
  const terms = [
    cost && `${cost} energy`,
    cooldown && `${cooldown} s cooldown`,
    range && `range ${range}`,
  ];
  return terms.filter(Boolean).join(", ");
}
