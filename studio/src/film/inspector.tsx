// The values at the playhead, and the fields of the chosen key, move or cue.
import type {JSX} from "preact";
import type {Json, JsonObject} from "../api/types";
import {Button, Section} from "../ui/controls";
import {Row, SelectRow, TextRow} from "../ui/fields";
import {ObjectFields, Value} from "../ui/object_fields";
import {idFrom, wordsOf} from "../ui/words";
import type {Animate} from "./lanes";
import {type Marking, nounOf} from "./marks";
import type {Lane, Lanes, Mark} from "./model";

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
/** The fields that a mark can be given, where those are not a key's. */
const kMore: Record<string, JsonObject | undefined> = {
  cue: {label: "", note: "", seconds: 1},
  action: {seconds: 2, pose: "stand", yawDeg: 0, note: ""},
  look: {to: [0, 1.5, 0]},
  hold: {},
};

export interface ChannelsProps {
  lanes: Lanes;
  timeS: number;
  animate: Animate;
  onPatch: Marking["onPatch"];
}

/** Nothing for a lane that holds only moves. */
export function ChannelRow(props: ChannelsProps & {lane: Lane; label: string}): JSX.Element | null {
  const {
    lanes: {target},
    lane: {channel, value, keys, isAnOffset},
    animate,
  } = props;
  if (value === undefined) return null;
  return (
    <Row label={(isAnOffset ? "+ " : "") + props.label}>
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
          isOn={keys.some((key) => Math.abs(key.atS - props.timeS) < 0.002)}
          onClick={() => animate(target, channel, {as: "key"})}
        />
      </span>
    </Row>
  );
}

export function NoteRow({lanes, animate}: ChannelsProps): JSX.Element {
  return (
    <TextRow
      label="Note"
      value={lanes.note}
      hint="For whoever comes next"
      onChange={(note) => animate(lanes.target, undefined, {note})}
    />
  );
}

export function Channels(props: ChannelsProps): JSX.Element {
  const {lanes, onPatch} = props;
  const {target, written} = lanes;
  const transform = (now: string): unknown =>
    onPatch(
      [{op: "add", path: lanes.pointer, value: {...written, transform: now === kUsual ? undefined : now}}],
      "Changed the view",
    );
  return (
    <Section title={wordsOf(target)}>
      {lanes.lanes.map((lane) => (
        <ChannelRow key={lane.channel} {...props} lane={lane} label={wordsOf(lane.channel)} />
      ))}
      {written && (
        <SelectRow
          label="Transform"
          value={String(written.transform ?? kUsual)}
          options={[kUsual, "agx", "neutral", "standard"]}
          onChange={transform}
        />
      )}
      <NoteRow {...props} />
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
          more={kMore[noun] ?? {ease: "smooth"}}
          options={{ease: kEases, pose: ["stand", "sit", "lie"]}}
          onChange={put}
        />
      </div>
    </>
  );
}
