// What can be done with a set as a whole.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {attempt, change, type Edit} from "../api/editing";
import {useLibrary, useProject} from "../api/loading";
import {runJob} from "../api/news";
import {go, isLocked, linkTo} from "../shell/route";
import {Button, Form, Menu} from "../ui/controls";
import {offer} from "../ui/download";
import {Select} from "../ui/fields";
import {idFrom} from "../ui/words";

export const kSolid = "solid";

interface Props {
  set: string;
  style: string;
  isDrawerOpen: boolean;
  edit: Edit;
  /** The arguments for a still of what is in the viewport. */
  camera: () => object;
  onStyle: (style: string) => void;
  onDrawer: () => void;
}

export function Toolbar({set, style, isDrawerOpen, edit, camera, onStyle, onDrawer}: Props): JSX.Element {
  const [words, setWords] = useState("");
  const styles = useLibrary().value?.styles ?? [];
  const films = useProject().value?.films.map((one) => one.id) ?? [];
  const write = async (tool: string, args: {out: string; [key: string]: unknown}): Promise<void> => {
    if (await attempt(runJob(tool, args))) offer(args.out);
  };
  const exports: Record<string, () => unknown> = {
    "A glTF level (.glb)": () => write("export_glb", {what: set, out: `renders/${set}.glb`}),
    "A picture of this view (.png)": () =>
      write("render_still", {
        set,
        ...camera(),
        style: style === kSolid ? "real" : style,
        size: "1920x1080",
        out: `renders/${set}.png`,
      }),
  };
  const startFilm = async (): Promise<void> => {
    const film = await change<{film: string}>("new_film", {
      name: idFrom(set, films),
      set,
      style: ["real", kSolid].includes(style) ? "cel" : style,
    });
    if (film) go(linkTo("film", film.film));
  };
  return (
    <header class="toolbar">
      <fieldset disabled={isLocked.value}>
        <Button icon="plus" label="Add a piece" keys="Shift+A" isOn={isDrawerOpen} onClick={onDrawer} />
        <Form onSubmit={async () => (await edit("edit_set", {words, why: words})) && setWords("")}>
          <input
            aria-label="Change it in words"
            placeholder="Say a change: move the sofa under the window"
            value={words}
            onInput={(event) => setWords(event.currentTarget.value)}
          />
        </Form>
        <Button icon="film" label="Make a film" onClick={startFilm} />
        <Menu label="Export" names={Object.keys(exports)} onChoose={(name) => exports[name]?.()} />
      </fieldset>
      <Select label="Drawn as" value={style} options={[kSolid, ...styles]} onChange={onStyle} />
    </header>
  );
}
