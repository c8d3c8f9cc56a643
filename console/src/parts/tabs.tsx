interface TabsProps<Name extends string> {
  label: string;
  names: readonly Name[];
  chosen: Name;
  onChoose: (name: Name) => void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** One stop for the Tab key, with the arrow keys to choose. */
export function Tabs<Name extends string>({ label, names, chosen, onChoose }: TabsProps<Name>) {
  const move = (key: string, list: HTMLElement) => {
    const step = STEPS[key];
    if (!step) return;
    const at = (names.indexOf(chosen) + step + names.length) % names.length;
    onChoose(names[at] ?? chosen);
    list.querySelectorAll("button")[at]?.focus();
  };
  return (
    <div role="tablist" aria-label={label} onKeyDown={(e) => move(e.key, e.currentTarget)}>
      {names.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === chosen}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => onChoose(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
