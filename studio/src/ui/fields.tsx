// The fields of an inspector. Each tells of a change once, when it is finished.
import type {ComponentChildren, JSX} from "preact";
import {useState} from "preact/hooks";
import type {Vec3} from "../api/types";
import {drag} from "./drag";

export interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => unknown;
}

export const rounded = (value: number, places = 4): number => Number(value.toFixed(places));

export function Row({label, children}: {label: string; children: ComponentChildren}): JSX.Element {
  return (
    <div class="row">
      <span title={label}>{label}</span>
      <div>{children}</div>
    </div>
  );
}

/** What is being typed or dragged, shown until the value that it was made from changes or the change has had its answer. */
export function usePending<Value>({
  value,
  onChange,
}: FieldProps<Value>): [Value, (now: Value) => void, (last: Value) => void] {
  const [pending, setPending] = useState<{over: Value; now: Value}>();
  const finish = async (last: Value): Promise<void> => {
    const held = {over: value, now: last};
    setPending(held);
    const answer = last === value ? undefined : onChange(last);
    if (answer instanceof Promise && (await answer)) await new Promise((resume) => setTimeout(resume, 600));
    setPending((now) => (now === held ? undefined : now));
  };
  return [
    pending?.over === value ? pending.now : value,
    (now) => setPending({over: value, now}),
    (last) => void finish(last),
  ];
}

export function TextInput(
  props: FieldProps<string> & {hint?: string; onPress?: (event: PointerEvent) => void},
): JSX.Element {
  const [text, hold, finish] = usePending(props);
  const onKeyDown = (event: KeyboardEvent): void => {
    const input = event.target as HTMLInputElement;
    if (event.key === "Escape") input.value = props.value;
    if (event.key === "Enter" || event.key === "Escape") input.blur();
  };
  return (
    <input
      aria-label={props.label}
      value={text}
      title={text}
      placeholder={props.hint}
      spellcheck={false}
      class={props.onPress && "number"}
      onInput={(event) => hold(event.currentTarget.value)}
      onBlur={(event) => finish(event.currentTarget.value)}
      onKeyDown={onKeyDown}
      onPointerDown={props.onPress}
    />
  );
}

/** A number as it is typed, with a point or a comma. NaN for anything else. */
export const numberIn = (text: string): number =>
  text.trim() === "" ? NaN : Number(text.replace(/^(\s*-?\d*),(\d{1,2}\s*)$/, "$1.$2"));

export interface Range {
  min?: number;
  max?: number;
  step?: number;
}

/** Click to type, or drag sideways. With `onText`, what is not a number is passed on too. */
export function NumberInput(props: FieldProps<number> & Range & {onText?: (text: string) => void}): JSX.Element {
  const {min = -Infinity, max = Infinity, step = 0.01} = props;
  const [value, hold, finish] = usePending(props);
  const held = (wanted: number): number => rounded(Math.min(Math.max(wanted, min), max));
  const onPress = (event: PointerEvent): void => {
    const input = event.target as HTMLInputElement;
    if (document.activeElement === input || input.matches(":disabled")) return;
    event.preventDefault();
    const at = (x: number): number => held(props.value + step * Math.round(x / 2));
    drag(event, {move: (x) => hold(at(x)), end: (x) => finish(at(x)), click: () => (input.focus(), input.select())});
  };
  const onChange = (text: string): void =>
    Number.isFinite(numberIn(text)) ? finish(held(numberIn(text))) : props.onText?.(text);
  return (
    <TextInput
      label={props.label}
      value={String(rounded(value, Math.abs(value) < 10 ? 3 : Math.abs(value) < 100 ? 2 : 1))}
      onChange={onChange}
      onPress={onPress}
    />
  );
}

export function Vec3Input({label, value, onChange, ...range}: FieldProps<Vec3> & Range): JSX.Element {
  return (
    <>
      {value.map((one, axis) => (
        <NumberInput
          {...range}
          label={`${label} ${"XYZ"[axis]}`}
          value={one}
          onChange={(now) => onChange(value.with(axis, now) as Vec3)}
        />
      ))}
    </>
  );
}

export function ColorInput(props: FieldProps<string>): JSX.Element {
  const [value, hold, finish] = usePending(props);
  return (
    <input
      type="color"
      aria-label={props.label}
      value={value}
      onInput={(event) => hold(event.currentTarget.value)}
      onChange={(event) => finish(event.currentTarget.value)}
    />
  );
}

export function Slider(props: FieldProps<number> & {min?: number; max: number; step?: number}): JSX.Element {
  const {min = 0, max} = props;
  const [value, hold, finish] = usePending(props);
  const step = props.step ?? 10 ** Math.floor(Math.log10((max - min) / 100));
  return (
    <>
      <input
        type="range"
        aria-label={`${props.label} slider`}
        min={min}
        max={Math.max(max, props.value)}
        step={step}
        value={value}
        onInput={(event) => hold(event.currentTarget.valueAsNumber)}
        onChange={(event) => finish(event.currentTarget.valueAsNumber)}
      />
      <NumberInput label={props.label} value={value} min={min} step={step} onChange={props.onChange} />
    </>
  );
}

export function Select({
  label,
  value,
  onChange,
  options,
}: FieldProps<string> & {options: readonly string[]}): JSX.Element {
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => (onChange(event.currentTarget.value), event.currentTarget.blur())}
    >
      {[...new Set([...options, value])].map((one) => (
        <option value={one}>{one.replaceAll("_", " ")}</option>
      ))}
    </select>
  );
}

export function Switch({label, value, onChange}: FieldProps<boolean>): JSX.Element {
  return (
    <button type="button" role="switch" aria-label={label} aria-checked={value} onClick={() => onChange(!value)} />
  );
}

const inARow =
  <Props extends {label: string}>(Input: (props: Props) => JSX.Element) =>
  (props: Props): JSX.Element => (
    <Row label={props.label}>
      <Input {...props} />
    </Row>
  );
export const TextRow = inARow(TextInput);
export const NumberRow = inARow(NumberInput);
export const Vec3Row = inARow(Vec3Input);
export const ColorRow = inARow(ColorInput);
export const SliderRow = inARow(Slider);
export const SelectRow = inARow(Select);
export const SwitchRow = inARow(Switch);
