// All of a recipe but its parts: its names, params, materials, sockets and dressing rules.
import type {ComponentChildren, JSX} from "preact";
import {useState} from "preact/hooks";
import type {Json, JsonObject, Library} from "../api/types";
import {cssColorOf} from "../three/marks";
import {Button, Form, Menu, Section} from "../ui/controls";
import {rounded, Row, TextRow} from "../ui/fields";
import {isObject, ObjectFields, Value, without} from "../ui/object_fields";
import {idFrom} from "../ui/words";
import {optionsIn} from "./part_fields";
import type {PieceView} from "./piece_view";
import {listIn, membersIn} from "./recipe";

interface Props {
  recipe: JsonObject;
  library: Library;
  palette: Record<string, string>;
  view?: PieceView;
  onChange: (recipe: JsonObject) => void;
}

function Item(props: {title: string; color?: string; onRemove: () => void; children: ComponentChildren}): JSX.Element {
  return (
    <div class="item">
      <header>
        {props.color && <i style={{background: props.color}} />}
        <b>{props.title}</b>
        <Button icon="close" label={`Remove ${props.title}`} isBare onClick={props.onRemove} />
      </header>
      {props.children}
    </div>
  );
}

/** Objects by their names, as params and materials are. */
function Named(props: Props & {list: string; noun: string; fresh: JsonObject; more?: JsonObject}): JSX.Element {
  const {recipe, list, noun} = props;
  const [name, setName] = useState("");
  const members = membersIn(recipe, list);
  const put = (now: JsonObject): void => props.onChange({...recipe, [list]: now});
  return (
    <>
      {Object.entries(members).map(([key, one]) => (
        <Item key={key} title={key} onRemove={() => put(without(members, key))}>
          <ObjectFields
            label={key}
            value={one}
            more={props.more}
            palette={props.palette}
            options={optionsIn(props.library.kitSchema.material)}
            onChange={(now) => put({...members, [key]: now})}
          />
        </Item>
      ))}
      <Form
        class="buttons"
        onSubmit={() => (put({...members, [idFrom(name || noun, Object.keys(members))]: props.fresh}), setName(""))}
      >
        <input
          aria-label={`New ${noun}'s name`}
          placeholder="Its name"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button icon="plus" label={`Add a ${noun}`} />
      </Form>
    </>
  );
}

export function MaterialFields(props: Props): JSX.Element {
  return (
    <Section title="Materials">
      <Named
        {...props}
        list="materials"
        noun="material"
        fresh={{baseColor: "#c8c2b6", finish: "satin"}}
        more={props.library.starters.more.material}
      />
    </Section>
  );
}

export function SocketFields({recipe, library, palette, onChange}: Props): JSX.Element {
  const sockets = listIn(recipe, "sockets");
  const put = (now: JsonObject[]): void => onChange({...recipe, sockets: now});
  const starters = library.starters.sockets;
  return (
    <Section title="Sockets">
      {sockets.length === 0 && (
        <p class="hint">Where people sit and stand, things are put down, and lamps shine from.</p>
      )}
      {sockets.map((socket, i) => (
        <Item
          title={`${String(socket.role ?? socket.kind)} ${i + 1}`}
          color={cssColorOf(String(socket.kind))}
          onRemove={() => put(sockets.toSpliced(i, 1))}
        >
          <ObjectFields
            label={`Socket ${i + 1}`}
            value={socket}
            more={library.starters.more.socket}
            palette={palette}
            options={optionsIn(library.kitSchema.socket)}
            onChange={(now) => put(sockets.with(i, now))}
          />
        </Item>
      ))}
      <p class="buttons">
        <Menu
          label="Add a socket"
          names={starters.map((one) => one.name)}
          onChoose={(name) =>
            put([...sockets, ...starters.filter((one) => one.name === name).map((one) => one.socket)])
          }
        />
      </p>
    </Section>
  );
}

export function PieceFields(props: Props): JSX.Element {
  const {recipe, library, view, onChange} = props;
  const put =
    (key: string) =>
    (value: Json): void =>
      onChange({...recipe, [key]: value});
  const rename = (name: string): void =>
    onChange({...recipe, name, id: recipe.id === idFrom(String(recipe.name)) ? idFrom(name) : recipe.id});
  const fit = (built: PieceView): void =>
    put("footprintM")(([0, 2] as const).map((axis) => rounded(2 * Math.max(-built.minM[axis], built.maxM[axis]), 3)));

  return (
    <>
      <Section title="Piece">
        <TextRow label="Name" value={String(recipe.name ?? "")} onChange={rename} />
        <TextRow label="Id" value={String(recipe.id)} onChange={(id) => put("id")(idFrom(id))} />
        <TextRow label="Role" value={String(recipe.role ?? "furniture")} onChange={put("role")} />
        <Row label="Answers to">
          <Value label="Answers to" name="tags" value={recipe.tags ?? []} onChange={put("tags")} />
        </Row>
        <TextRow label="Description" value={String(recipe.description ?? "")} onChange={put("description")} />
        {recipe.footprintM && (
          <Row label="Footprint (m)">
            <Value label="Footprint" name="" value={recipe.footprintM} onChange={put("footprintM")} />
          </Row>
        )}
        <p class="buttons">
          <Button label="Fit the footprint to the parts" isOff={!view} onClick={() => view && fit(view)} />
        </p>
      </Section>
      <Section title="Dressing rules">
        <ObjectFields
          label="Dressing"
          value={{on: "floor", ...(isObject(recipe.place) && recipe.place)}}
          more={library.starters.more.place}
          options={optionsIn(library.kitSchema.dressing)}
          onChange={put("place")}
        />
      </Section>
      <Section title="Params">
        <Named {...props} list="params" noun="param" fresh={{default: 1, min: 0.1, max: 3}} />
      </Section>
      {isObject(recipe.let) && (
        <Section title="Named formulas">
          <ObjectFields label="Let" value={recipe.let} onChange={put("let")} />
        </Section>
      )}
    </>
  );
}
