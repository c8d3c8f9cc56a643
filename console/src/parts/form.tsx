import type { ComponentChildren } from "preact";
import { useContext, useId, useMemo, useState } from "preact/hooks";
import { GatewayContext } from "../gateway.ts";
import { Entries } from "../model/entries.ts";
import { messageOf } from "../model/format.ts";

// A browser's list of suggestions is slow with more.
const MAX_SUGGESTIONS = 1000;

export function Problem({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p role="alert" class="problem">
      {text}
    </p>
  );
}

interface FormProps {
  /** What it throws is shown in the form. The entries include the button that was pressed. */
  onSubmit: (entries: Entries) => unknown;
  class?: string;
  children: ComponentChildren;
}

export function Form({ onSubmit, children, ...rest }: FormProps) {
  const gateway = useContext(GatewayContext);
  const [problem, setProblem] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const submit = async (entries: Entries) => {
    setBusy(true);
    setProblem(undefined);
    try {
      // A call would wait for the connection, and run when nobody expects it any more.
      if (gateway && gateway.client.state.status !== "open") {
        throw new Error("The gateway is out of reach, so nothing was sent");
      }
      await onSubmit(entries);
    } catch (thrown) {
      setProblem(messageOf(thrown));
    }
    setBusy(false);
  };
  return (
    <form
      {...rest}
      aria-busy={isBusy}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) void submit(new Entries(new FormData(event.currentTarget, event.submitter)));
      }}
    >
      {children}
      <Problem text={problem} />
    </form>
  );
}

interface FieldProps {
  name: string;
  label: string;
  required?: boolean;
  placeholder?: string;
  defaultValue?: string;
  suggestions?: readonly string[];
}

export function Field({ label, suggestions, ...rest }: FieldProps) {
  const id = useId();
  const options = useMemo(
    () => suggestions?.slice(0, MAX_SUGGESTIONS).map((each) => <option key={each} value={each} />),
    [suggestions],
  );
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...rest}
        id={id}
        list={options && `${id}-list`}
        autocomplete="off"
        spellcheck={false}
      />
      {options && <datalist id={`${id}-list`}>{options}</datalist>}
    </div>
  );
}

export function Search(props: { label: string; onQuery: (query: string) => void }) {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      spellcheck={false}
      onInput={({ currentTarget }) => props.onQuery(currentTarget.value)}
    />
  );
}

interface SwitchProps {
  label: string;
  hint: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ label, hint, isOn, onChange }: SwitchProps) {
  return (
    <label class="switch" title={hint}>
      <input
        type="checkbox"
        checked={isOn}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      {label}
    </label>
  );
}
