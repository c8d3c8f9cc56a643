import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Form } from "../parts/form.tsx";

interface ConfirmProps {
  title: string;
  action: string;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

export function Confirm({ title, action, onConfirm, onClose, children }: ConfirmProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useEffect(() => ref.current?.showModal(), []);
  const confirm = async () => {
    await onConfirm();
    ref.current?.close();
  };
  return (
    <dialog ref={ref} aria-label={title} onClose={onClose}>
      <h3>{title}</h3>
      {children}
      <Form onSubmit={confirm}>
        <button type="button" autofocus onClick={() => ref.current?.close()}>
          Cancel
        </button>
        <button class="danger">{action}</button>
      </Form>
    </dialog>
  );
}
