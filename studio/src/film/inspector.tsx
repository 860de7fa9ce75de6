// The values at the playhead, and the fields of the chosen key, move or cue.
import type {JSX} from "preact";
import type {Json, JsonObject} from "../api/types";
import {Button, Section} from "../ui/controls";
import {Row, SelectRow, TextRow} from "../ui/fields";
import {ObjectFields, Value} from "../ui/object_fields";
import {idFrom, wordsOf} from "../ui/words";
import type {Animate} from "./lanes";
import {type Marking, nounOf} from "./marks";
import type {Lanes, Mark} from "./model";

const kUsual = "the style's";
const kEases = [
  "smooth",
  "linear",
  "step",
  "in",
  "out",
  "inOut",
  "expoIn",
  "expoOut",
  "expoInOut",
  "backIn",
  "backOut",
  "backInOut",
  "spring",
  "bounce",
];

export function Channels({
  lanes,
  timeS,
  animate,
  onPatch,
}: {
  lanes: Lanes;
  timeS: number;
  animate: Animate;
  onPatch: Marking["onPatch"];
}): JSX.Element {
  const {target, written} = lanes;
  const transform = (now: string): unknown =>
    onPatch(
      [{op: "add", path: lanes.pointer, value: {...written, transform: now === kUsual ? undefined : now}}],
      "Changed the view",
    );
  return (
    <Section title={wordsOf(target)}>
      {lanes.lanes.map(
        ({channel, value, keys, isAnOffset}) =>
          value !== undefined && (
            <Row key={channel} label={(isAnOffset ? "+ " : "") + wordsOf(channel)}>
              <Value
                label={`${target} ${channel}`}
                name={channel}
                value={value}
                onChange={(now: Json) => animate(target, channel, {value: now})}
              />
              <span class={keys.length > 0 ? "keyed" : ""}>
                <Button
                  icon="key"
                  label={`Key ${target} ${channel}`}
                  isBare
                  isOn={keys.some((key) => Math.abs(key.atS - timeS) < 0.002)}
                  onClick={() => animate(target, channel, {as: "key"})}
                />
              </span>
            </Row>
          ),
      )}
      {written && (
        <SelectRow
          label="Transform"
          value={String(written.transform ?? kUsual)}
          options={[kUsual, "agx", "neutral", "standard"]}
          onChange={transform}
        />
      )}
      <TextRow
        label="Note"
        value={lanes.note}
        hint="For whoever comes next"
        onChange={(note) => animate(target, undefined, {note})}
      />
    </Section>
  );
}

export function MarkFields({
  mark,
  onPatch,
  onRemove,
}: {
  mark: Mark;
  onPatch: Marking["onPatch"];
  onRemove: () => unknown;
}): JSX.Element {
  const noun = nounOf(mark);
  const put = (value: JsonObject): unknown =>
    onPatch([{op: "replace", path: mark.pointer, value}], `Changed a ${noun}`);
  return (
    <>
      <header class="title">
        <h2>{wordsOf(noun)}</h2>
        <Button icon="bin" label={`Delete the ${noun}`} keys="X" isBare onClick={onRemove} />
      </header>
      <div class="roomy">
        {noun === "cue" && (
          <TextRow
            label="Cue's name"
            value={String(mark.written.id)}
            onChange={(name) => put({...mark.written, id: idFrom(name), label: name})}
          />
        )}
        <ObjectFields
          label={wordsOf(noun)}
          value={mark.written}
          hidden={["id"]}
          more={noun === "cue" ? {label: "", note: "", seconds: 1} : {ease: "smooth"}}
          options={{ease: kEases}}
          onChange={put}
        />
      </div>
    </>
  );
}
