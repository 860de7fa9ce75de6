// The gel on a light: one by name, or any colour.
import type {JSX} from "preact";
import {useLibrary} from "../api/loading";
import type {Schema} from "../api/types";
import {ColorInput, type FieldProps, Row, Select} from "../ui/fields";

const kColor = "a colour";

export function GelRow({label, value, onChange}: FieldProps<string>): JSX.Element {
  const schema = useLibrary().value?.kitSchema.gel as {anyOf: Schema[]} | undefined;
  const isAColor = value.startsWith("#");
  return (
    <Row label={label}>
      {isAColor && <ColorInput label={`${label} colour`} value={value} onChange={onChange} />}
      <Select
        label={label}
        value={isAColor ? kColor : value}
        options={[...(schema?.anyOf.flatMap((one) => one.enum ?? []) ?? []), kColor]}
        onChange={(gel) => onChange(gel === kColor ? "#ffffff" : gel)}
      />
    </Row>
  );
}
