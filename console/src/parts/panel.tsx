import type { ComponentChildren } from "preact";

interface PanelProps {
  title: string;
  class?: string;
  /** Shown beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, class: name = "", tools, children }: PanelProps) {
  return (
    <section aria-label={title} class={`panel ${name}`}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}
