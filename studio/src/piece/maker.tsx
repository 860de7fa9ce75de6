// One recipe being worked on: its parts, the piece live, and the inspector.
import type {ComponentChildren, JSX} from "preact";
import {useState} from "preact/hooks";
import {useLoad} from "../api/loading";
import type {JsonObject, Library} from "../api/types";
import {isLocked} from "../shell/route";
import {useStage} from "../three/stage";
import {Line, Menu, Tabs} from "../ui/controls";
import {Icon} from "../ui/icons";
import {counted, sizeOf, wordsOf} from "../ui/words";
import {PartFields} from "./part_fields";
import {MaterialFields, PieceFields, SocketFields} from "./piece_fields";
import {type PieceView, PieceViewport} from "./piece_view";
import {membersIn, partsOf, titleOf, withAnother} from "./recipe";

/** With the colours of the slots that it brings from another kit. */
export interface Work {
  recipe: JsonObject;
  palette: Record<string, string>;
}

interface Props {
  kit: string;
  work: Work;
  library: Library;
  pieces: ComponentChildren;
  toolbar: ComponentChildren;
  onChange: (work: Work) => void;
}

const kTabs = ["Part", "Piece", "Materials", "Sockets"] as const;

export function Maker({kit, work, library, pieces, toolbar, onChange}: Props): JSX.Element {
  const {recipe} = work;
  const stage = useStage();
  const [pointer, setPointer] = useState("");
  const [tab, setTab] = useState<(typeof kTabs)[number]>("Piece");
  const {value: view, fault} = useLoad(() => stage.stock.load<PieceView>("piece", {kit, ...work}), [work]);
  const parts = partsOf(recipe);
  const [, faulty = "", cause = fault] = fault?.match(/^recipe: ((?:\/parts\/\d+)*)\/?(.*)/s) ?? [];
  const faultyIndex = parts.findIndex(([own]) => own === faulty);

  const choose = (part: string): void => (setPointer(part), void (part && setTab("Part")));
  const change = (now: JsonObject, part = pointer): void => (onChange({...work, recipe: now}), setPointer(part));
  const add = (name: string): void => {
    const material = Object.keys(membersIn(recipe, "materials"))[0];
    const part = library.starters.parts.find((one) => one.name === name)?.part;
    change(...withAnother(recipe, "", {...part, material, image: part?.image && (library.pictures[0] ?? part.image)}));
    setTab("Part");
  };
  const colorsOf = (id: string): object | undefined => library.kits.find((one) => one.id === id)?.palette;
  const fields = {
    recipe,
    library,
    view,
    palette: {...colorsOf("kit.common"), ...colorsOf(kit), ...work.palette},
    onChange: (now: JsonObject) => change(now),
  };

  return (
    <main class="editor">
      <aside class="side">
        {pieces}
        <header>
          <h3>Parts</h3>
          {!isLocked.value && (
            <Menu label="Add a part" names={library.starters.parts.map((one) => one.name)} onChoose={add} />
          )}
        </header>
        <div class="scroll" role="group" aria-label="Parts">
          {parts.map(([own, part], i) => (
            <Line depth={own.split("/parts").length - 2} isChosen={own === pointer} onClick={() => choose(own)}>
              <em>{i + 1}</em>
              <span>{wordsOf(titleOf(part))}</span>
              {i === faultyIndex ? (
                <b class="fault">
                  <Icon name="warn" />
                </b>
              ) : (
                <small>{typeof part.material === "string" && part.material}</small>
              )}
            </Line>
          ))}
        </div>
      </aside>
      <div class="middle">
        <header class="toolbar">{toolbar}</header>
        <div class="frame lit">
          {view && (
            <PieceViewport
              stage={stage}
              view={view}
              part={pointer}
              showsSockets={tab === "Sockets"}
              onChoose={choose}
            />
          )}
          {fault && (
            <p class="note fault" role="alert">
              <b>{faultyIndex < 0 ? "The piece" : `Part ${faultyIndex + 1}`} cannot be built.</b> {cause}
            </p>
          )}
        </div>
        <footer class="strip">
          {view && (
            <small>
              {sizeOf(view.maxM.map((most, axis) => most - (view.minM[axis] ?? 0)))} ·{" "}
              {counted(view.triangles, "triangle")}
            </small>
          )}
        </footer>
      </div>
      <aside class="side right wide">
        <Tabs names={kTabs} chosen={tab} onChoose={setTab} />
        <fieldset class="scroll" disabled={isLocked.value}>
          {tab === "Part" && <PartFields recipe={recipe} pointer={pointer} library={library} onChange={change} />}
          {tab === "Piece" && <PieceFields {...fields} />}
          {tab === "Materials" && <MaterialFields {...fields} />}
          {tab === "Sockets" && <SocketFields {...fields} />}
        </fieldset>
      </aside>
    </main>
  );
}
