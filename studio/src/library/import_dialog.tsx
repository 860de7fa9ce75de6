// Brings a model or a picture in, once its licence has been given.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {call} from "../api/client";
import {attempt} from "../api/editing";
import {messageOf, useProject} from "../api/loading";
import {go, linkTo} from "../shell/route";
import {Blank, Button, Dialog, Form} from "../ui/controls";
import {numberIn, Row, SelectRow} from "../ui/fields";
import {counted} from "../ui/words";
import {kModels, kPictures, type Picked, uploadAll} from "./files";

interface Props {
  files: Picked[];
  /** The set that is open, which a backdrop is for. */
  set?: string;
  onClose: () => void;
  onImported: (ref: string, isAModel: boolean) => unknown;
}

const kGuessed = "by its size";
const kNoSet = "any set";

export function ImportDialog({files, set: openSet, onClose, onImported}: Props): JSX.Element {
  const names = files.map(([name]) => name);
  const models = names.filter((name) => kModels.test(name));
  const choices = models.length > 0 ? models : names.filter((name) => kPictures.test(name));
  const [fields, setFields] = useState({
    file: choices[0] ?? "",
    license: "",
    author: "",
    name: "",
    height: "",
    width: "",
    units: kGuessed,
    set: openSet ?? kNoSet,
    up: "y",
    on: "floor",
    as: "card",
  });
  const sets = useProject().value?.sets.map((one) => one.id) ?? [];
  const [state, setState] = useState<{isBusy?: boolean; fault?: string}>({});
  const set =
    (key: keyof typeof fields) =>
    (value: string): void =>
      setFields((old) => ({...old, [key]: value}));
  const text = (key: keyof typeof fields, label: string, hint: string): JSX.Element => (
    <Row label={label}>
      <input
        aria-label={label}
        placeholder={hint}
        value={fields[key]}
        list={key}
        onInput={(event) => set(key)(event.currentTarget.value)}
      />
    </Row>
  );

  const bringIn = async (): Promise<void> => {
    setState({isBusy: true});
    try {
      const {license, author, name, units, up, on, as} = fields;
      const metres = (side: "width" | "height"): number | undefined => {
        if (fields[side] && !(numberIn(fields[side]) > 0)) throw new Error(`The ${side} must be a number of metres.`);
        return fields[side] ? numberIn(fields[side]) : undefined;
      };
      const ofItsSort =
        models.length > 0
          ? {up, on, units: units === kGuessed ? undefined : units}
          : {as, width: metres("width"), set: as === "backdrop" && fields.set !== kNoSet ? fields.set : undefined};
      const args = {
        ...ofItsSort,
        height: metres("height"),
        file: await uploadAll(files, fields.file),
        license,
        author: author || undefined,
        name: name || undefined,
      };
      const answer = await call<{piece?: string}>("import_file", args);
      await attempt(Promise.resolve(answer));
      onClose();
      // A panorama is no piece: it has become what is seen beyond the set.
      if (answer.data.piece) onImported(answer.data.piece, models.length > 0);
      else if (fields.set !== openSet) go(linkTo("set", fields.set));
    } catch (error) {
      setState({fault: messageOf(error)});
    }
  };

  return (
    <Dialog title="Bring in" onClose={onClose}>
      {choices.length === 0 ? (
        <Blank icon="warn" title="Backlot cannot read that">
          It takes GLB, glTF and OBJ models, PNG, JPEG and WebP pictures, and Fountain and Final Draft screenplays.
        </Blank>
      ) : (
        <Form class="form" onSubmit={bringIn}>
          <SelectRow label="File" value={fields.file} options={choices} onChange={set("file")} />
          {files.length > 1 && <p class="hint">With {counted(files.length - 1, "file")} beside it.</p>}
          {text("license", "Licence", "Required")}
          <datalist id="license">
            {["own work", "CC0-1.0", "CC-BY-4.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "MIT"].map((one) => (
              <option value={one} />
            ))}
          </datalist>
          <p class="hint">It goes into the credits of every export.</p>
          {text("author", "Author", "Whoever its file says")}
          {text("name", "Name", "From the file's name")}
          {text("height", "Height (m)", "As it is")}
          {models.length > 0 ? (
            <>
              <SelectRow
                label="Units"
                value={fields.units}
                options={[kGuessed, "m", "cm", "mm", "in", "ft"]}
                onChange={set("units")}
              />
              <SelectRow label="Up is" value={fields.up} options={["y", "z"]} onChange={set("up")} />
              <SelectRow
                label="Goes on"
                value={fields.on}
                options={["floor", "surface", "wall", "ceiling"]}
                onChange={set("on")}
              />
            </>
          ) : (
            <>
              {text("width", "Width (m)", "To keep its shape")}
              <SelectRow label="As a" value={fields.as} options={["card", "decal", "backdrop"]} onChange={set("as")} />
              {fields.as === "backdrop" && (
                <>
                  <SelectRow label="For" value={fields.set} options={[kNoSet, ...sets]} onChange={set("set")} />
                  <p class="hint">A 2:1 panorama surrounds the set that it is for. Any other picture is a flat.</p>
                </>
              )}
            </>
          )}
          {state.fault && (
            <p class="fault" role="alert">
              {state.fault}
            </p>
          )}
          <footer>
            <Button
              label={state.isBusy ? "Bringing it in…" : "Bring it in"}
              isMain
              isOff={state.isBusy || !fields.license.trim()}
            />
          </footer>
        </Form>
      )}
    </Dialog>
  );
}
