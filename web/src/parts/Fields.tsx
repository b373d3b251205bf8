import { number, Say, t } from "../words/phrase";
import "./fields.css";
import { IconButton } from "./Icon";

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

export function SelectField<T>({ label, note, ...select }: SelectProps<T> & { label: string; note?: string }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Select is the control.
    <label class="setting">
      <Caption label={label} note={note} />
      <Select {...select} />
    </label>
  );
}

interface StepperProps {
  label: string;
  note?: string;
  value: number;
  values: number[];
  onChange: (value: number) => void;
}

export function Stepper({ label, note, value, values, onChange }: StepperProps) {
  const stepTo = (next: number) => (values.includes(next) ? () => onChange(next) : undefined);
  return (
    <div class="setting">
      <Caption label={label} note={note} />
      <span class="steps" dir="ltr">
        <IconButton name="minus" label={t("stepper.less", { label })} onClick={stepTo(value - 1)} />
        <output aria-label={label}>{number(value)}</output>
        <IconButton name="plus" label={t("stepper.more", { label })} onClick={stepTo(value + 1)} />
      </span>
    </div>
  );
}

function Caption({ label, note }: { label: string; note?: string }) {
  return (
    <span>
      <Say text={[label]} />
      {note && (
        <small>
          <Say text={[note]} />
        </small>
      )}
    </span>
  );
}
