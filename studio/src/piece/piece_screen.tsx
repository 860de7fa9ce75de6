// The piece maker: a kit's pieces, what a new one starts from, and saving.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {view} from "../api/client";
import {change} from "../api/editing";
import {useLibrary, useLoad, useProject} from "../api/loading";
import type {Kit, Library} from "../api/types";
import {Drawer} from "../library/drawer";
import {go, isLocked, linkTo, type Route} from "../shell/route";
import {Button, Line, Waiting} from "../ui/controls";
import {useDraft} from "../ui/draft";
import {useKeys} from "../ui/keys";
import {Thumbnail} from "../ui/thumbnail";
import {notify} from "../ui/toasts";
import {idFrom, lastPart} from "../ui/words";
import {Maker, type Work} from "./maker";

const kOwnKit = "kit.own";
const workOf = async (piece: string, kit: string): Promise<Work> => (await view<Work>("recipe", {piece, kit})).data;

function Pieces({id, kit, piece}: {id: string; kit?: Kit; piece: string}): JSX.Element {
  return (
    <>
      <header>
        <h3>Pieces</h3>
        {!isLocked.value && (
          <a class="button" href={linkTo("kit", kit?.isOwn === false ? kOwnKit : id, {piece: ""})}>
            New piece
          </a>
        )}
      </header>
      <div class="scroll short" role="group" aria-label="Pieces">
        {kit?.pieces.map(({ref, name}) => (
          <Line isChosen={lastPart(ref) === piece} onClick={() => go(linkTo("kit", id, {piece: lastPart(ref)}))}>
            <span>{name}</span>
          </Line>
        ))}
        {!piece && (
          <Line isChosen onClick={() => undefined}>
            <span>A new piece</span>
          </Line>
        )}
      </div>
    </>
  );
}

function Beginnings({
  library,
  kit,
  onChoose,
}: {
  library: Library;
  kit: string;
  onChoose: (work: Work) => void;
}): JSX.Element {
  return (
    <main class="editor">
      <Drawer onChoose={async (ref) => onChoose(await workOf(ref, kit))} onClose={() => history.back()} />
      <div class="middle scroll choosing">
        <h2>Start a piece</h2>
        <p class="hint">From one of these, or as a copy of any piece in the library.</p>
        <div class="tiles">
          {library.starters.pieces.map((recipe) => (
            <button
              type="button"
              class="tile"
              aria-label={`Template: ${String(recipe.name)}`}
              onClick={() => onChoose({recipe, palette: {}})}
            >
              <Thumbnail of={{recipe}} />
              <span>{String(recipe.name)}</span>
            </button>
          ))}
        </div>
      </div>
    </main>
  );
}

function Piece({
  id,
  piece,
  library,
  project,
}: {
  id: string;
  piece: string;
  library: Library;
  project: string;
}): JSX.Element {
  const kit = library.kits.find((one) => one.id === id);
  const home = kit?.isOwn === false ? kOwnKit : id;
  const homeKit = library.kits.find((one) => one.id === home);
  const saved = useLoad(async () => (piece ? await workOf(`${id}.${piece}`, home) : undefined));
  const draft = useDraft<Work>(`${project} ${id}.${piece}`, saved.value && JSON.stringify(saved.value));
  const [isSaving, setSaving] = useState(false);
  const work = draft.value ?? saved.value;
  const isNew = home !== id || work?.recipe.id !== piece;

  const save = async (): Promise<void> => {
    if (!work || isSaving) return;
    const newId = isNew
      ? idFrom(
          String(work.recipe.id),
          homeKit?.pieces.map((one) => lastPart(one.ref)),
        )
      : piece;
    const palette = Object.fromEntries(Object.entries(work.palette).filter(([slot]) => !homeKit?.palette[slot]));
    setSaving(true);
    const isSaved = await change("save_piece", {
      kit: home,
      piece: {...work.recipe, id: newId},
      palette,
      replace: !isNew,
      hash: homeKit?.hash,
    });
    setSaving(false);
    if (!isSaved) return;
    notify({kind: "done", text: `Saved ${home}.${newId}`});
    draft.set(undefined);
    go(linkTo("kit", home, {piece: newId}));
  };
  const canSave = !!work && !isLocked.value && (isNew || !!draft.value);
  useKeys({"ctrl+s": () => canSave && save()});

  if (!work)
    return piece ? (
      <Waiting what="The piece" fault={saved.fault} />
    ) : (
      <Beginnings library={library} kit={home} onChoose={draft.set} />
    );
  const state = draft.isStale
    ? "The saved piece has changed since these edits began"
    : home !== id
      ? "A library piece: it saves as a copy of your own"
      : draft.value
        ? "Not saved yet"
        : "Saved";
  const toolbar = (
    <>
      <h2>
        {String(work.recipe.name)} <small class={draft.isStale ? "fault" : ""}>{state}</small>
      </h2>
      {draft.value && <Button label="Discard" onClick={() => draft.set(undefined)} />}
      <Button
        label={draft.isStale ? "Save over it" : home === id ? "Save to the kit" : "Save a copy"}
        keys="Ctrl+S"
        isMain
        isOff={!canSave}
        onClick={save}
      />
    </>
  );
  return (
    <Maker
      kit={home}
      work={work}
      library={library}
      pieces={<Pieces id={id} kit={kit} piece={piece} />}
      toolbar={toolbar}
      onChange={draft.set}
    />
  );
}

export function PieceScreen({name, piece}: Route): JSX.Element {
  const {value: library, fault} = useLibrary();
  const project = useProject().value;
  if (!library || !project) return <Waiting what="The kit" fault={fault} />;
  const shown = piece ?? lastPart(library.kits.find((one) => one.id === name)?.pieces[0]?.ref ?? "");
  return <Piece key={shown} id={name} piece={shown} library={library} project={project.name} />;
}
