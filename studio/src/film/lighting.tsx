// A scene's lighting: the preset that it starts from, and its channels by what they light.
import type {JSX} from "preact";
import {read} from "../api/client";
import {useLibrary, useLoad} from "../api/loading";
import type {Json, JsonObject} from "../api/types";
import {Section} from "../ui/controls";
import {SelectRow} from "../ui/fields";
import {isObject} from "../ui/object_fields";
import {wordsOf} from "../ui/words";
import {ChannelRow, type ChannelsProps, NoteRow} from "./inspector";
import type {Lane, Lanes} from "./model";

const kUsual = "the usual";
const kMain = ["hour", "lamps", "exposure"];
const kFirstGroups = ["key", "fill", "rim", "ambient", "sky"];

const groupOf = ({channel}: Lane): string =>
  kMain.includes(channel) ? "" : (channel.match(/^(\w+)\//)?.[1] ?? "weather");
const moves = (lane: Lane): boolean => lane.keys.length + lane.moves.length + lane.also.length > 0;

/** By where it is written, since a node may be called "lighting" too. */
export const isLighting = ({pointer}: Lanes): boolean => /^\/scenes\/\d+\/lighting$/.test(pointer);

/** Of its dozens of channels, the timeline has only the main ones and those that move. */
export const forTheTimeline = (lanes: Lanes): Lanes => ({
  ...lanes,
  lanes: lanes.lanes.filter((lane) => !groupOf(lane) || moves(lane)),
});

interface Props extends ChannelsProps {
  film: string;
  proposal?: number;
  /** The scene's, if it has one. */
  set?: string;
}

function PresetRow({film, proposal, set, lanes, onPatch}: Props): JSX.Element | null {
  const part = async <Value,>(document: string, pointer: string): Promise<Value> =>
    (await read<{value: Value}>("read_document", {document, pointer, proposal, noSchema: true})).value;
  const looks = useLibrary().value?.looks ?? [];
  const presets = useLoad(async () => (set ? part<{id: string}[]>(`set.${set}`, "/presets") : []), [set]).value ?? [];
  const {value: scene} = useLoad(
    () => part<{lighting?: Json}>(`film.${film}`, lanes.pointer.replace(/\/lighting$/, "")),
    [lanes.pointer, proposal],
  );
  if (!scene) return null;
  const written: JsonObject = isObject(scene.lighting) ? scene.lighting : {preset: scene.lighting};
  const choose = (preset: string): unknown =>
    onPatch(
      [{op: "add", path: lanes.pointer, value: {...written, preset: preset === kUsual ? undefined : preset}}],
      "Changed the lighting",
    );
  return (
    <SelectRow
      label="Preset"
      value={String(written.preset ?? kUsual)}
      options={[kUsual, ...[...presets, ...looks].map((one) => one.id)]}
      onChange={choose}
    />
  );
}

export function LightingFields(props: Props): JSX.Element {
  const {lanes} = props.lanes;
  const lanesOf = (group: string): Lane[] => lanes.filter((lane) => groupOf(lane) === group);
  const rowsOf = (group: string): JSX.Element[] =>
    lanesOf(group).map((lane) => (
      <ChannelRow key={lane.channel} {...props} lane={lane} label={wordsOf(lane.channel.replace(/^\w+\//, ""))} />
    ));
  const groups = [...new Set([...kFirstGroups, ...lanes.map(groupOf)])].filter(Boolean);
  return (
    <>
      <Section title="Lighting">
        <PresetRow {...props} />
        {rowsOf("")}
        <NoteRow {...props} />
      </Section>
      {groups.map((group) => (
        <Section key={group} title={wordsOf(group)} isShut={!lanesOf(group).some(moves)}>
          {rowsOf(group)}
        </Section>
      ))}
    </>
  );
}
