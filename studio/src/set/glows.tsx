// A preset's practicals: each of the set's lamps, lit or not.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {Section} from "../ui/controls";
import {ColorInput, NumberInput, SelectRow, SliderRow, Switch, SwitchRow} from "../ui/fields";
import {wordsOf} from "../ui/words";
import {GelRow} from "./gel";
import type {Practical, Preset, SetView} from "./model";

const kOwn = "its own";

export function Glows(props: {
  view: SetView;
  preset: Preset;
  onChange: (practicals: Practical[]) => unknown;
  onChoose: (id: string) => void;
}): JSX.Element {
  const [opened, setOpened] = useState("");
  const practicals = (props.preset.practicals ?? []) as unknown as Practical[];
  const lamps = props.view.set.elements.filter((one) => props.view.pieces[one.piece]?.isALamp);
  return (
    <Section title="What glows" isShut>
      {lamps.length === 0 && <p class="hint">This set has no lamps. Add one from the library.</p>}
      {lamps.map(({id}) => {
        const name = wordsOf(id);
        const lamp = practicals.find((one) => one.element === id) ?? {element: id, strength: 0};
        const change = (fields: Partial<Practical>): unknown =>
          props.onChange(
            practicals.includes(lamp)
              ? practicals.map((one) => (one === lamp ? {...lamp, ...fields} : one))
              : [...practicals, {...lamp, ...fields}],
          );
        return (
          <div key={id}>
            <div class="lamp">
              <Switch label={name} value={lamp.strength > 0} onChange={(isOn) => change({strength: isOn ? 1 : 0})} />
              <button
                type="button"
                class="line"
                aria-expanded={opened === id}
                onClick={() => (setOpened(opened === id ? "" : id), props.onChoose(id))}
              >
                <span>{name}</span>
              </button>
              <ColorInput
                label={`${name} colour`}
                value={lamp.color ?? "#ffffff"}
                onChange={(color) => change({color})}
              />
              <NumberInput
                label={`${name} strength`}
                value={lamp.strength}
                min={0}
                onChange={(strength) => change({strength})}
              />
            </div>
            {opened === id && (
              <SliderRow label="Reach (m)" value={lamp.rangeM ?? 0} max={30} onChange={(rangeM) => change({rangeM})} />
            )}
            {opened === id && (
              <SelectRow
                label="Flicker"
                value={lamp.flicker ?? kOwn}
                options={[kOwn, "none", "candle", "fire", "fluorescent", "neon", "tv"]}
                onChange={(flicker) => change({flicker: flicker === kOwn ? undefined : flicker})}
              />
            )}
            {opened === id && (
              <>
                <GelRow label="Lamp's gel" value={lamp.gel ?? "none"} onChange={(gel) => change({gel})} />
                <SwitchRow
                  label="Lamp's shadows"
                  value={lamp.shadows ?? true}
                  onChange={(shadows) => change({shadows})}
                />
                <SliderRow
                  label="Bulb (m)"
                  value={lamp.radiusM ?? 0}
                  max={0.5}
                  onChange={(radiusM) => change({radiusM})}
                />
                <SliderRow
                  label="Cone's edge"
                  value={lamp.softness ?? 0}
                  max={1}
                  onChange={(softness) => change({softness: Math.min(softness, 1)})}
                />
              </>
            )}
          </div>
        );
      })}
    </Section>
  );
}
