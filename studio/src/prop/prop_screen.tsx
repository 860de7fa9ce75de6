// The prop workshop.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {change} from "../api/editing";
import {useLoad, useProject} from "../api/loading";
import {isLocked, type Route} from "../shell/route";
import {kSides, useStage} from "../three/stage";
import {Button, Tabs, Waiting} from "../ui/controls";
import {useDraft} from "../ui/draft";
import {Select} from "../ui/fields";
import {useKeys} from "../ui/keys";
import {notify} from "../ui/toasts";
import {wordsOf} from "../ui/words";
import {boundsOf, type Chosen, type PropView, type Tuning, tuningOf} from "./model";
import {PrepareFields} from "./prepare";
import {kAuto, kSideBySide, PropViewport, type Showing} from "./prop_view";
import {ColliderFields, LodFields, PhysicsFields, SocketFields} from "./tuning_fields";
import {type Tank, TankFields, tankFor, WaterTest} from "./water";

const kModes = ["Studio", "Water test"] as const;
const kTabs = ["Physics", "Colliders", "Sockets"] as const;

function Workshop({name, project}: {name: string; project: string}): JSX.Element {
  const stage = useStage();
  const [mode, setMode] = useState<(typeof kModes)[number]>("Studio");
  const [tab, setTab] = useState<(typeof kTabs)[number]>("Physics");
  const [showing, setShowing] = useState<Showing>({
    mesh: "LOD0",
    wire: false,
    colliders: true,
    sockets: true,
    mannequin: false,
  });
  const [chosen, setChosen] = useState<Chosen>();
  const [tank, setTank] = useState<Tank>();
  const [hash, setHash] = useState<string>();
  const draft = useDraft<Tuning>(`${project} ${name}`, hash);
  const args = {
    package: name,
    tuning: draft.value,
    source: ["source", kSideBySide].includes(showing.mesh),
    mannequin: showing.mannequin && showing.mesh !== kSideBySide,
  };
  const {value: view, fault} = useLoad(() => stage.stock.load<PropView>("prop", args), [args]);
  if (view && view.hash !== hash) setHash(view.hash);

  const save = async (): Promise<void> => {
    if (!(await change("tune_prop", {package: name, tuning: draft.value, hash, why: `Tuned ${name}`}))) return;
    draft.set(undefined);
    notify({kind: "done", text: `Saved ${name}`});
  };
  const canSave = !!draft.value && !draft.isStale && !isLocked.value;
  useKeys({"ctrl+s": () => canSave && save(), escape: () => setChosen(undefined)});
  if (!view || fault) return <Waiting what="The prop" fault={fault} />;

  const tuning = draft.value ?? tuningOf(view);
  const choose = (now: Chosen): void => {
    setChosen(now);
    if (now) setTab(now.list === "colliders" ? "Colliders" : "Sockets");
    if (now && !showing[now.list]) setShowing({...showing, [now.list]: true});
  };
  const fields = {view, tuning, chosen, onChoose: choose, onChange: draft.set};
  const isPrepared = tuning.stage === "prepared";
  const trouble = draft.isStale
    ? "The package has changed on disk since these edits began, so they cannot be saved."
    : view.fault;
  return (
    <main class="editor">
      <div class="middle">
        <header class="toolbar">
          <Tabs names={kModes} chosen={mode} onChoose={setMode} />
          <h2>
            <small>{draft.value ? "Not saved yet" : "Saved"}</small>
          </h2>
          {draft.value && <Button label="Reload tuning" onClick={() => draft.set(undefined)} />}
          <Button
            label={isPrepared ? "Prepared" : "Mark prepared"}
            isOn={isPrepared}
            isOff={isLocked.value}
            onClick={() => draft.set({...tuning, stage: isPrepared ? "draft" : "prepared"})}
          />
          <Button label="Save tuning" keys="Ctrl+S" isMain isOff={!canSave} onClick={save} />
        </header>
        {mode === "Water test" ? (
          <WaterTest stage={stage} name={name} view={view} tuning={tuning} tank={tank ?? tankFor(view)} />
        ) : (
          <>
            <div class="frame lit">
              <PropViewport stage={stage} showing={showing} {...fields} />
              {trouble && (
                <p class="note fault" role="alert">
                  {trouble}
                </p>
              )}
            </div>
            <footer class="strip">
              <Select
                label="Mesh"
                value={showing.mesh}
                options={[kAuto, ...view.saved.lods.map((lod) => lod.node), "source", kSideBySide]}
                onChange={(mesh) => setShowing({...showing, mesh})}
              />
              <div class="chips">
                {(["wire", "colliders", "sockets", "mannequin"] as const).map((key) => (
                  <Button
                    label={wordsOf(key)}
                    isOn={showing[key]}
                    onClick={() => setShowing({...showing, [key]: !showing[key]})}
                  />
                ))}
              </div>
              {Object.entries({Frame: undefined, ...kSides}).map(([label, back]) => (
                <Button label={label} onClick={() => stage.viewport.frame(boundsOf(view), back)} />
              ))}
            </footer>
          </>
        )}
      </div>
      <aside class="side right wide">
        <Tabs names={kTabs} chosen={tab} onChoose={setTab} />
        <div class="scroll">
          <fieldset disabled={isLocked.value}>
            {tab === "Physics" && <PhysicsFields {...fields} />}
            {tab === "Colliders" && <ColliderFields {...fields} />}
            {tab === "Sockets" && <SocketFields {...fields} />}
            {tab === "Physics" && mode === "Studio" && <LodFields {...fields} />}
            {tab === "Physics" && mode === "Studio" && !draft.value && (
              <PrepareFields
                title="Prepare it again"
                source={name}
                out={name}
                heightM={view.saved.sizeM[1]}
                options={view.preparation.options}
                onPrepared={() => choose(undefined)}
              />
            )}
          </fieldset>
          {mode === "Water test" && (
            <TankFields tank={tank ?? tankFor(view)} size={Math.hypot(...view.saved.sizeM)} onChange={setTank} />
          )}
        </div>
      </aside>
    </main>
  );
}

export function PropScreen({name}: Route): JSX.Element {
  const {value: project, fault} = useProject();
  return project ? <Workshop name={name} project={project.name} /> : <Waiting what="The prop" fault={fault} />;
}
