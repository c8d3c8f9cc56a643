import type { VNode } from "preact";

interface SectionProps {
  title: string;
  class?: string;
  /** Items of a list. */
  children: VNode[];
}

export function Section({ title, class: name, children }: SectionProps) {
  return (
    <section aria-label={title}>
      <h4>{title}</h4>
      {children.length > 0 ? <ul class={name}>{children}</ul> : <p class="dim">None</p>}
    </section>
  );
}

/** The share of some time that is left. */
export function TimeBar({ label, share }: { label: string; share: number }) {
  return <progress aria-label={label} value={share} />;
}
