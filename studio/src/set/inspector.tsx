// The fields of the chosen element, or of the set itself.
import type {JSX} from "preact";
import type {Edit} from "../api/editing";
import {linkTo} from "../shell/route";
import {Button, Section} from "../ui/controls";
import {ColorInput, ColorRow, NumberRow, Row, SliderRow, SwitchRow, TextRow, Vec3Row} from "../ui/fields";
import {counted, kitOf, lastPart, sizeOf, wordsOf} from "../ui/words";
import {type Element, patchOf, type SetView} from "./model";

export interface Actions {
  copy: () => unknown;
  remove: () => unknown;
  pin: () => unknown;
}

interface Props {
  view: SetView;
  elements: Element[];
  actions: Actions;
  edit: Edit;
  isFree: boolean;
  onFree: (isFree: boolean) => void;
}

function ElementFields({view, element, edit, isFree}: Props & {element: Element}): JSX.Element {
  const piece = view.pieces[element.piece];
  const move = (fields: object): unknown =>
    edit("move_elements", {moves: [{element: element.id, ...fields}], free: isFree});
  const revise = (fields: object): unknown =>
    edit("revise_set", {
      patch: patchOf("elements", view.set.elements, element, fields),
      why: `Changed ${element.id} in ${view.set.id}`,
    });
  return (
    <>
      <Section title="Place">
        <Vec3Row label="Position" value={element.originM} onChange={(originM) => move({originM})} />
        <NumberRow label="Turn (°)" value={element.yawDeg} step={1} onChange={(yawDeg) => move({yawDeg})} />
        <NumberRow label="Scale" value={element.scale ?? 1} min={0.01} max={100} onChange={(scale) => move({scale})} />
        <Row label="On">
          <span class="value">{wordsOf(element.on)}</span>
        </Row>
      </Section>
      <Section title="Looks">
        <ColorRow label="Tint" value={element.tint ?? "#ffffff"} onChange={(tint) => revise({tint})} />
        {piece?.label && (
          <TextRow label="Lettering" value={element.label ?? piece.label} onChange={(label) => revise({label})} />
        )}
        {piece?.params.map(({name, min, max, ...param}) => (
          <SliderRow
            key={name}
            label={name}
            min={min}
            max={max}
            value={element.params?.[name] ?? param.default}
            onChange={(value) => revise({params: {...element.params, [name]: value}})}
          />
        ))}
        <p class="buttons">
          <a class="button" href={linkTo("kit", kitOf(element.piece), {piece: lastPart(element.piece)})}>
            Open its recipe
          </a>
          <a class="button" href={linkTo("prepare", element.piece)}>
            Make a prop
          </a>
        </p>
      </Section>
    </>
  );
}

function SetFields({view: {set}, edit}: Props): JSX.Element {
  const revise = (path: string, value: unknown, why: string): unknown =>
    edit("revise_set", {patch: [{op: "add", path, value}], why});
  const pinned = set.elements.filter((one) => one.pinned).length;
  return (
    <>
      <Section title="Set">
        <TextRow label="Name" value={set.name} onChange={(name) => revise("/name", name, `Renamed ${set.id}`)} />
        <Row label="Size">
          <span class="value">{sizeOf(set.sizeM)}</span>
        </Row>
        {set.words && <p class="hint">“{set.words}”</p>}
      </Section>
      <Section title="Dressing">
        <p class="hint">
          Pin what you like, and have the rest drawn again.{" "}
          {pinned > 0 ? `${counted(pinned, "thing")} pinned.` : "Nothing is pinned yet."}
        </p>
        <p class="buttons">
          <Button
            icon="dice"
            label="Draw the rest again"
            onClick={() => edit("edit_set", {redraw: true, why: `Dressed ${set.id} again`})}
          />
        </p>
      </Section>
      <Section title="Palette">
        <div class="swatches">
          {Object.entries(set.palette).map(([slot, color]) => (
            <span title={wordsOf(slot)}>
              <ColorInput
                label={wordsOf(slot)}
                value={color}
                onChange={(now) => revise(`/palette/${slot}`, now, `Recoloured ${slot} in ${set.id}`)}
              />
            </span>
          ))}
        </div>
      </Section>
    </>
  );
}

export function Inspector(props: Props): JSX.Element {
  const {elements, actions, view} = props;
  const [first] = elements;
  if (!first) return <SetFields {...props} />;
  return (
    <>
      <header class="title">
        <h2>
          {elements.length > 1 ? counted(elements.length, "element") : wordsOf(first.id)}
          {elements.length === 1 && <small>{view.pieces[first.piece]?.name}</small>}
        </h2>
        <Button
          icon="pin"
          label="Pin"
          keys="P"
          isBare
          isOn={elements.every((one) => one.pinned)}
          onClick={actions.pin}
        />
        <Button icon="copy" label="Copy" keys="Shift+D" isBare onClick={actions.copy} />
        <Button icon="bin" label="Delete" keys="X" isBare onClick={actions.remove} />
      </header>
      {elements.length === 1 && <ElementFields key={first.id} {...props} element={first} />}
      <Section title="When it is moved">
        <SwitchRow label="Comes to rest" value={!props.isFree} onChange={(rests) => props.onFree(!rests)} />
        <p class="hint">On the floor, the table or the wall where it is let go.</p>
      </Section>
    </>
  );
}
