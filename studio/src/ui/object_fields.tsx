// Any object of a document as rows of fields, each by what it holds. Every number may be a formula.
import type {JSX} from "preact";
import type {Json, JsonObject} from "../api/types";
import {Button, Menu} from "./controls";
import {ColorInput, type FieldProps, numberIn, NumberInput, Row, Select, Switch, TextInput} from "./fields";
import {wordsOf} from "./words";

export interface Choices {
  /** By a field's name, all that it may be. */
  options?: Record<string, string[] | undefined>;
  /** Colours by their slots. */
  palette?: Record<string, string>;
}

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const without = (object: JsonObject, ...keys: string[]): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

function Colour({label, value, onChange, palette}: FieldProps<string> & Choices): JSX.Element {
  const kOwn = "its own";
  const color = palette?.[value.slice(1)] ?? (value.startsWith("#") ? value : "#cccccc");
  const slots = Object.keys(palette ?? {}).map((slot) => `@${slot}`);
  return (
    <>
      <ColorInput label={label} value={color} onChange={onChange} />
      {palette && (
        <Select
          label={`${label} slot`}
          value={value.startsWith("@") ? value : kOwn}
          options={[kOwn, ...slots]}
          onChange={(slot) => onChange(slot === kOwn ? color : slot)}
        />
      )}
    </>
  );
}

function List({label, value, onChange}: FieldProps<Json[]>): JSX.Element {
  const item = (one: Json, i: number): JSX.Element => (
    <Value label={`${label} ${i + 1}`} name="" value={one} onChange={(now) => onChange(value.with(i, now))} />
  );
  if (!value.some(Array.isArray)) return <>{value.map(item)}</>;
  return (
    <div class="points">
      {value.map((one, i) => (
        <div>
          {item(one, i)}
          <Button
            icon="plus"
            label="Add a point after this"
            isBare
            onClick={() => onChange(value.toSpliced(i, 0, one))}
          />
          <Button
            icon="close"
            label="Remove this point"
            isBare
            isOff={value.length < 2}
            onClick={() => onChange(value.toSpliced(i, 1))}
          />
        </div>
      ))}
    </div>
  );
}

export function Value({
  label,
  name,
  value,
  onChange,
  ...choices
}: FieldProps<Json> & Choices & {name: string}): JSX.Element {
  const options = choices.options?.[name];
  const typed = (text: string): unknown =>
    onChange(Number.isFinite(numberIn(text)) && name !== "text" ? numberIn(text) : text);
  if (typeof value === "boolean") return <Switch label={label} value={value} onChange={onChange} />;
  if (typeof value === "number")
    return (
      <NumberInput
        label={label}
        value={value}
        step={/Deg|turn|count|ring|sides|Mm/.test(name + label) ? 1 : 0.005}
        onChange={onChange}
        onText={typed}
      />
    );
  if (Array.isArray(value) && value.every((one) => typeof one === "string") && ["tags", "with", "over"].includes(name))
    return (
      <TextInput
        label={label}
        value={value.join(", ")}
        onChange={(text) =>
          onChange(
            text
              .split(",")
              .map((one) => one.trim())
              .filter(Boolean),
          )
        }
      />
    );
  if (Array.isArray(value)) return <List label={label} value={value} onChange={onChange} />;
  if (typeof value !== "string")
    return (
      <div class="nested">
        <ObjectFields label={label} value={value ?? {}} onChange={onChange} {...choices} />
      </div>
    );
  if (options) return <Select label={label} value={value} options={options} onChange={onChange} />;
  if (/^(#[0-9a-f]{6}|@\w+)$/i.test(value))
    return <Colour label={label} value={value} onChange={onChange} {...choices} />;
  return <TextInput label={label} value={value} onChange={typed} />;
}

/** `more` holds the fields that it could have, each with a value to start from; those can be taken off again. */
export function ObjectFields(
  props: FieldProps<JsonObject> & Choices & {more?: JsonObject; hidden?: string[]},
): JSX.Element {
  const {label, value, onChange, more = {}, hidden = [], ...choices} = props;
  const lacking = Object.keys(more).filter((key) => !(key in value));
  const add = (words: string): unknown => {
    const key = lacking.find((one) => wordsOf(one) === words) ?? "";
    return onChange({...value, [key]: more[key]});
  };
  return (
    <>
      {Object.entries(without(value, ...hidden)).map(
        ([key, one]) =>
          one !== undefined && (
            <Row key={key} label={wordsOf(key)}>
              <Value
                label={`${label} ${key}`}
                name={key}
                value={one}
                onChange={(now) => onChange({...value, [key]: now})}
                {...choices}
              />
              {key in more && (
                <span class="spare">
                  <Button icon="close" label={`Remove ${key}`} isBare onClick={() => onChange(without(value, key))} />
                </span>
              )}
            </Row>
          ),
      )}
      {lacking.length > 0 && (
        <Row label="">
          <Menu label="Add a field" names={lacking.map(wordsOf)} onChoose={add} />
        </Row>
      )}
    </>
  );
}
