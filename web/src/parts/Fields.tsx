import type { ComponentChildren } from "preact";
import "./fields.css";

export function Switch(props: { label: string; note?: string; on: boolean; onChange: (on: boolean) => void }) {
  return (
    <label class="setting">
      <Caption label={props.label} note={props.note} />
      <input
        type="checkbox"
        class="switch"
        checked={props.on}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

interface SelectProps<T> {
  value: T;
  options: [T, string][];
  onChange: (value: T) => void;
}

export function Select<T>({ value, options, onChange, label }: SelectProps<T> & { label?: string }) {
  return (
    <select
      aria-label={label}
      value={String(value)}
      onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.[0] as T)}
    >
      {options.map(([option, text]) => (
        <option key={String(option)} value={String(option)}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Choice<T>({ label, note, ...select }: SelectProps<T> & { label: string; note?: string }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Select is the control.
    <label class="setting">
      <Caption label={label} note={note} />
      <Select {...select} />
    </label>
  );
}

function Caption({ label, note }: { label: string; note?: ComponentChildren }) {
  return (
    <span>
      {label}
      {note && <small>{note}</small>}
    </span>
  );
}
