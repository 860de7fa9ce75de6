// The lighting editor: the preset that the set is lit with.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import type {Edit} from "../api/editing";
import {useLibrary} from "../api/loading";
import type {Json, JsonObject} from "../api/types";
import {Button, Section} from "../ui/controls";
import {ColorInput, ColorRow, Row, Select, SelectRow, Slider, SliderRow, SwitchRow} from "../ui/fields";
import {isObject} from "../ui/object_fields";
import {idFrom} from "../ui/words";
import {Dial} from "./dial";
import {GelRow} from "./gel";
import {Glows} from "./glows";
import {patchOf, type Preset, type SetView} from "./model";

export interface Fade {
  fadeTo: string;
  fade: number;
}

interface Props {
  view: SetView;
  edit: Edit;
  fade?: Fade;
  onFade: (fade?: Fade) => void;
  onChoose: (id: string) => void;
}

/** Reads and writes a preset's fields by paths such as "key/color". */
class Desk {
  constructor(
    private readonly preset: Preset,
    private readonly revise: (fields: object) => unknown,
  ) {}

  get(path: string): Json | undefined {
    return path
      .split("/")
      .reduce<Json | undefined>((value, key) => (isObject(value) ? value[key] : undefined), this.preset);
  }
  set(fields: JsonObject): unknown {
    return this.revise(fields);
  }
  field<Value extends Json>(
    label: string,
    path: string,
    usual: Value,
  ): {label: string; value: Value; onChange: (value: Value) => unknown} {
    return {label, value: (this.get(path) ?? usual) as Value, onChange: (value) => this.set({[path]: value})};
  }
}

function Washes({desk}: {desk: Desk}): JSX.Element {
  return (
    <Section title="Light">
      {(
        [
          ["Key", 8],
          ["Fill", 2],
          ["Ambient", 0.5],
          ["Rim", 3],
        ] as const
      ).map(([name, max]) => (
        <Row label={name}>
          <ColorInput {...desk.field<string>(`${name} colour`, `${name.toLowerCase()}/color`, "#ffffff")} />
          <Slider {...desk.field<number>(name, `${name.toLowerCase()}/intensity`, 0)} max={max} />
        </Row>
      ))}
      <SliderRow {...desk.field<number>("Key from (°)", "key/azimuthDeg", 0)} min={-180} max={180} />
      <SliderRow {...desk.field<number>("Key height (°)", "key/elevationDeg", 45)} max={90} step={1} />
      <SliderRow {...desk.field<number>("Exposure", "exposure", 1)} min={0.1} max={4} />
    </Section>
  );
}

function GelsAndShadows({desk}: {desk: Desk}): JSX.Element {
  return (
    <Section title="Gels and shadows" isShut>
      {["Key", "Fill", "Rim"].map((name) => {
        const wash = name.toLowerCase();
        return (
          <>
            <GelRow {...desk.field<string>(`${name}'s gel`, `${wash}/gel`, "none")} />
            <SwitchRow {...desk.field<boolean>(`${name}'s shadows`, `${wash}/shadows`, true)} />
            <SliderRow {...desk.field<number>(`${name} softness (°)`, `${wash}/angleDeg`, 1)} max={120} step={0.5} />
          </>
        );
      })}
    </Section>
  );
}

function Sky({desk}: {desk: Desk}): JSX.Element {
  return (
    <Section title="Sky" isShut>
      <ColorRow {...desk.field<string>("Zenith", "sky/zenith", "#000000")} />
      <ColorRow {...desk.field<string>("Horizon", "sky/horizon", "#000000")} />
      <ColorRow {...desk.field<string>("Nadir", "sky/nadir", "#000000")} />
      <SliderRow {...desk.field<number>("Sky's light", "sky/intensity", 1)} max={4} />
      <SliderRow {...desk.field<number>("Stars", "sky/stars", 0)} max={8} />
      <SliderRow {...desk.field<number>("Sun or moon", "sky/disc", 0)} max={20} />
    </Section>
  );
}

function Air({desk}: {desk: Desk}): JSX.Element {
  const hasFog = Number(desk.get("fog/density")) > 0;
  const fogColor = desk.get("fog/color") === "#000000" ? desk.get("sky/horizon") : desk.get("fog/color");
  const hasCaustics = desk.get("key/gobo/pattern") === "caustics" || desk.get("fill/gobo/pattern") === "caustics";
  // Indoors the key only comes through windows, so the ripples go on the fill.
  const wash = desk.get("fill/gobo/pattern") === "caustics" ? "fill" : "key";
  const pattern = String(desk.get("key/gobo/pattern") ?? "none");
  return (
    <>
      <Section title="Fog">
        <SwitchRow
          label="Fog"
          value={hasFog}
          onChange={(isOn) => desk.set({"fog/density": isOn ? 0.05 : 0, "fog/color": fogColor})}
        />
        {hasFog && <ColorRow {...desk.field<string>("Fog colour", "fog/color", "#000000")} />}
        {hasFog && <SliderRow {...desk.field<number>("Thickness", "fog/density", 0)} min={0.001} max={0.3} />}
        {hasFog && <SliderRow {...desk.field<number>("Depth (m)", "fog/heightM", 30)} min={0.1} max={40} />}
      </Section>
      <Section title="Gobos and shafts" isShut>
        <SelectRow
          label="Key's gobo"
          value={pattern}
          options={["none", "blinds", "panes", "bars", "leaves"]}
          onChange={(now) => desk.set({"key/gobo": {pattern: now}})}
        />
        {pattern !== "none" && (
          <SliderRow {...desk.field<number>("Gobo size (m)", "key/gobo/sizeM", 1)} min={0.1} max={10} />
        )}
        <SliderRow {...desk.field<number>("Haze", "haze/density", 0)} max={0.1} />
        <SliderRow {...desk.field<number>("Shafts", "haze/shafts", 1)} max={6} />
        <SliderRow {...desk.field<number>("Cones", "haze/cones", 1)} max={6} />
        <SliderRow {...desk.field<number>("Smoke", "haze/smoke", 0)} max={1} />
      </Section>
      <Section title="Caustics" isShut>
        <SwitchRow
          label="Caustics"
          value={hasCaustics}
          onChange={(isOn) =>
            desk.set(
              isOn
                ? {
                    "fill/gobo": {pattern: "caustics", sizeM: 3},
                    "fill/elevationDeg": 70,
                    "fill/angleDeg": 0.5,
                    "fill/intensity": Math.max(Number(desk.get("fill/intensity")), 0.5),
                  }
                : {[`${wash}/gobo`]: {pattern: "none"}},
            )
          }
        />
        {hasCaustics && (
          <>
            <ColorRow {...desk.field<string>("Their colour", `${wash}/color`, "#ffffff")} />
            <SliderRow {...desk.field<number>("Brightness", `${wash}/intensity`, 1)} max={4} />
            <SliderRow {...desk.field<number>("Ripples (m)", `${wash}/gobo/sizeM`, 5)} min={0.5} max={15} />
            <SliderRow {...desk.field<number>("Speed", `${wash}/gobo/speed`, 1)} max={4} />
          </>
        )}
      </Section>
      <Section title="Weather" isShut>
        <SliderRow {...desk.field<number>("Rain", "rain", 0)} max={1} />
        <SliderRow {...desk.field<number>("Snow", "snow", 0)} max={1} />
        <SliderRow {...desk.field<number>("Fog banks", "fogBanks", 0)} max={1} />
        <SliderRow {...desk.field<number>("Wind (m/s)", "windMps", 0)} max={20} />
        <SliderRow {...desk.field<number>("Clouds", "sky/clouds", 0)} max={1} />
      </Section>
    </>
  );
}

function Looks({view: {set}, edit}: Props): JSX.Element {
  const kWays = ["as a new preset", "onto this preset"];
  const [way, setWay] = useState(kWays[0] ?? "");
  const looks = useLibrary().value?.looks ?? [];
  const take = (look: string): unknown =>
    edit("add_lighting", {
      look,
      current: true,
      replace: true,
      id:
        way === kWays[0]
          ? idFrom(
              look,
              set.presets.map((one) => one.id),
            )
          : set.lighting,
    });
  return (
    <Section title="Start from a look" isShut>
      <SelectRow label="Put it" value={way} options={kWays} onChange={setWay} />
      <div class="looks">
        {looks.map((look) => (
          <button type="button" onClick={() => take(look.id)}>
            <i style={{background: `linear-gradient(150deg, ${look.colors.join()})`}} />
            <span>{look.name}</span>
          </button>
        ))}
      </div>
    </Section>
  );
}

export function Lighting(props: Props): JSX.Element | null {
  const {view, edit, fade, onFade} = props;
  const {set} = view;
  const preset = set.presets.find((one) => one.id === set.lighting);
  if (!preset) return null;
  const ids = set.presets.map((one) => one.id);
  const revise = (fields: object): unknown =>
    edit("revise_set", {
      patch: patchOf("presets", set.presets, preset, fields),
      why: `Changed ${Object.keys(fields)[0]?.replaceAll("/", " ")} in ${set.id}`,
    });
  const desk = new Desk(preset, revise);
  return (
    <>
      <div class="hour">
        <Dial label="Time of day" value={preset.timeOfDay} onChange={(hour) => edit("relight_set", {hour})} />
        <div>
          <Select
            label="Preset"
            value={preset.id}
            options={ids}
            onChange={(lighting) => edit("relight_set", {lighting, current: true, why: `Lit ${set.id} as ${lighting}`})}
          />
          <Button
            label="Light the lamps"
            onClick={() => edit("relight_set", {lamps: true, why: `Lit the lamps of ${set.id}`})}
          />
          <Button
            label="Light the neon"
            onClick={() => edit("relight_set", {neon: true, why: `Lit the neon of ${set.id}`})}
          />
        </div>
      </div>
      <Looks {...props} />
      <Washes desk={desk} />
      <GelsAndShadows desk={desk} />
      <Sky desk={desk} />
      <Air desk={desk} />
      <Glows view={view} preset={preset} onChange={(practicals) => revise({practicals})} onChoose={props.onChoose} />
      <Section title="Try a fade" isShut>
        <SelectRow
          label="Fade to"
          value={fade?.fadeTo ?? "nothing"}
          options={["nothing", ...ids.filter((id) => id !== preset.id)]}
          onChange={(fadeTo) => onFade(ids.includes(fadeTo) ? {fadeTo, fade: 0.5} : undefined)}
        />
        {fade && (
          <SliderRow
            label="How far"
            value={fade.fade}
            max={1}
            onChange={(share) => onFade({...fade, fade: Math.min(share, 1)})}
          />
        )}
        <p class="hint">It is only shown. A film's scene can make the same fade.</p>
      </Section>
    </>
  );
}
