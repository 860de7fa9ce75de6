// The set explorer.
import type {JSX} from "preact";
import {useEffect, useLayoutEffect, useMemo, useRef, useState} from "preact/hooks";
import {useEdit} from "../api/editing";
import {useLibrary, useLoad} from "../api/loading";
import type {Vec3} from "../api/types";
import {Drawer} from "../library/drawer";
import {FileButton, type Picked} from "../library/files";
import {ImportDialog} from "../library/import_dialog";
import {Differences, useDifferences} from "../shell/proposals";
import {isLocked, linkTo, type Route} from "../shell/route";
import {boxOf, useStage} from "../three/stage";
import {Section, Tabs, Waiting} from "../ui/controls";
import {useKeys} from "../ui/keys";
import {EnginePicture} from "./engine_picture";
import {type Actions, Inspector} from "./inspector";
import {type Fade, Lighting} from "./lighting";
import type {SetView, Shot} from "./model";
import {Outline} from "./outline";
import {objectsOf, pointUnder, SetViewport} from "./set_view";
import {Shots} from "./shots";
import {kSolid, Toolbar} from "./toolbar";

const kTabs = ["Inspector", "Lighting"] as const;
type Added = {elements: {id: string}[]};

export function SetScreen({name, proposal}: Route): JSX.Element {
  const stage = useStage();
  const {viewport, handle} = stage;
  const {value: view, fault} = useLoad(() => stage.stock.load<SetView>("set", {set: name, proposal}), [proposal]);
  const differences = useDifferences(proposal).value;
  const edit = useEdit({set: name}, view);
  const [picked, setPicked] = useState<string[]>([]);
  const [tab, setTab] = useState<(typeof kTabs)[number]>("Inspector");
  const library = useLibrary().value;
  const [wanted, setStyle] = useState(localStorage.getItem("backlot style") ?? "real");
  // The browser remembers it from one project to the next, and this one may have no such style.
  const style = !library || [kSolid, ...library.styles].includes(wanted) ? wanted : "real";
  const [shotId, setShotId] = useState<string>();
  const [fade, setFade] = useState<Fade>();
  const [isFree, setFree] = useState(false);
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  const [importing, setImporting] = useState<Picked[]>();
  const copied = useRef<string>(undefined);

  const proposed = useMemo(
    () => differences?.flatMap((one) => one.where.match(/^\/elements\/([^/]+)/)?.[1] ?? []) ?? [],
    [differences],
  );
  const chosen = proposal ? proposed : picked;
  const elements = view?.set.elements.filter((one) => chosen.includes(one.id)) ?? [];
  const ids = elements.map((one) => one.id);
  const shot = view?.set.shots.find((one) => one.id === shotId);

  const look = (through: Shot | undefined): void => {
    if (through) viewport.pose = {from: through.fromM, to: through.toM, fovDeg: through.fovDeg};
    setShotId(through?.id);
  };
  useLayoutEffect(() => look(view?.set.shots[0]), [!view]);
  // What a proposal changes is brought into view.
  useEffect(() => {
    const box = boxOf(view ? objectsOf(view, proposed) : []);
    if (box.isEmpty()) return;
    setShotId(undefined);
    viewport.frame(box.expandByScalar(0.8), [-box.max.x, 0.6 * Math.hypot(box.max.x, box.max.z) + 0.5, -box.max.z]);
  }, [proposal, ids.length > 0 && !!proposal]);
  useEffect(() => {
    const leave = (): unknown =>
      shot &&
      viewport.camera.position.distanceTo({x: shot.fromM[0], y: shot.fromM[1], z: shot.fromM[2]}) +
        Math.abs(viewport.camera.fov - shot.fovDeg) >
        1e-3 &&
      setShotId(undefined);
    viewport.addEventListener("camera", leave);
    return () => viewport.removeEventListener("camera", leave);
  }, [shot]);
  // A copy is in the hand as soon as it is there.
  useEffect(() => {
    if (!copied.current || !ids.includes(copied.current)) return;
    copied.current = undefined;
    handle.grab("translate");
  }, [view, picked]);

  const choose = (id: string | undefined, adds = false): void =>
    setPicked(
      !id ? (adds ? ids : []) : !adds ? [id] : ids.includes(id) ? ids.filter((one) => one !== id) : [...ids, id],
    );
  const chooseAll = (added?: Added): void => added && setPicked(added.elements.map((one) => one.id));
  const add = async (piece: string, drop?: Vec3): Promise<void> => {
    if (library?.kits.some((kit) => kit.pieces.some((one) => one.ref === piece && one.role === "surface")))
      return void (await edit("resurface_set", {piece}));
    const {left, top, width, height} = viewport.canvas.getBoundingClientRect();
    chooseAll(
      await edit<Added>("add_piece", {
        piece,
        drop: drop ?? pointUnder({clientX: left + width / 2, clientY: top + 0.7 * height}, viewport),
      }),
    );
  };
  const actions: Actions = {
    copy: async () => {
      const copies = await edit<Added>("move_elements", {
        copy: true,
        moves: elements.map((one) => ({element: one.id, byM: [0.3, 0, 0.3]})),
      });
      copied.current = copies?.elements[0]?.id;
      chooseAll(copies);
    },
    remove: () => edit("edit_set", {remove: ids, why: `Removed ${ids.join(", ")} from ${name}`}),
    pin: () =>
      edit(
        "edit_set",
        elements.every((one) => one.pinned)
          ? {unpin: ids, why: `Unpinned ${ids.join(", ")}`}
          : {pin: ids, why: `Pinned ${ids.join(", ")}`},
      ),
  };
  const draw = (now: string): void => (localStorage.setItem("backlot style", now), setStyle(now));
  const canAct = ids.length > 0 && !isLocked.value;
  useKeys({
    "shift+d": canAct && actions.copy,
    x: canAct && actions.remove,
    delete: canAct && actions.remove,
    p: canAct && actions.pin,
    "shift+a": !isLocked.value && (() => setDrawerOpen(!isDrawerOpen)),
    escape: () => setPicked([]),
    z: () => draw(style === kSolid ? "real" : kSolid),
    0: () => look(view?.set.shots[(shot ? view.set.shots.indexOf(shot) + 1 : 0) % view.set.shots.length]),
  });

  if (!view || fault) return <Waiting what="The set" fault={fault} />;
  const tried = tab === "Lighting" && view.set.presets.some((one) => one.id === fade?.fadeTo) ? fade : undefined;
  const camera = (): object =>
    shot ? {shot: shot.id} : {from: viewport.pose.from, to: viewport.pose.to, fov: viewport.pose.fovDeg};
  return (
    <main class="editor">
      {isDrawerOpen && !isLocked.value ? (
        <Drawer
          used={Object.keys(view.pieces)}
          drawnAs={{style: style === kSolid ? undefined : style, palette: view.set.palette}}
          isDragged
          onChoose={add}
          onClose={() => setDrawerOpen(false)}
        >
          <a class="button" href={linkTo("kit", "kit.own", {piece: ""})}>
            New piece
          </a>
          <FileButton label="Bring in" onPick={setImporting} />
        </Drawer>
      ) : (
        <Outline elements={view.set.elements} chosen={chosen} onChoose={choose} />
      )}
      <div class="middle">
        <Toolbar
          set={name}
          style={style}
          isDrawerOpen={isDrawerOpen}
          edit={edit}
          camera={camera}
          onStyle={draw}
          onDrawer={() => setDrawerOpen(!isDrawerOpen)}
        />
        <SetViewport
          stage={stage}
          view={view}
          chosen={chosen}
          without={shot && (shot.without ?? [])}
          isFree={isFree}
          edit={edit}
          onChoose={choose}
          onDrop={add}
        >
          {style !== kSolid && (
            <EnginePicture
              stage={stage}
              camera={camera}
              of={{set: name, style, proposal, ...tried}}
              version={`${view.hash} ${shot?.id}`}
            />
          )}
        </SetViewport>
        <Shots view={view} shot={shot} viewport={viewport} edit={edit} onLook={look} />
      </div>
      <aside class="side right">
        {!proposal && <Tabs names={kTabs} chosen={tab} onChoose={setTab} />}
        <fieldset class="scroll" disabled={isLocked.value}>
          {proposal ? (
            <Section title="What it would change">
              <Differences list={differences ?? []} />
            </Section>
          ) : tab === "Lighting" ? (
            <Lighting view={view} edit={edit} fade={tried} onFade={setFade} onChoose={choose} />
          ) : (
            <Inspector view={view} elements={elements} actions={actions} edit={edit} isFree={isFree} onFree={setFree} />
          )}
        </fieldset>
      </aside>
      {importing && (
        <ImportDialog
          set={name}
          files={importing}
          onClose={() => setImporting(undefined)}
          onImported={(ref) => add(ref)}
        />
      )}
    </main>
  );
}
