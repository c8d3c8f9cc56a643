import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** A page's title. It takes the focus, which went with the link that led here. */
export function Heading(props: { kind: string; id: string; children?: ComponentChildren }) {
  const ref = useRef<HTMLHeadingElement>(null);
  useEffect(() => ref.current?.focus(), []);
  return (
    <header class="heading">
      <h1 ref={ref} tabIndex={-1}>
        <span class="dim">{props.kind}</span> {props.id}
      </h1>
      {props.children}
    </header>
  );
}
