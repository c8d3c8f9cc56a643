import type { ComponentChildren } from "preact";
import { Dialog } from "../parts/dialog.tsx";
import { Form } from "../parts/form.tsx";

interface ConfirmProps {
  title: string;
  /** The button's text. */
  action: string;
  /** If it throws, the dialog stays open with the error. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

export function Confirm({ title, action, onConfirm, onClose, children }: ConfirmProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      {children}
      <Form class="actions" onSubmit={() => onConfirm().then(onClose)}>
        <button class="danger">{action}</button>
      </Form>
    </Dialog>
  );
}
