// Making a package: of a piece for the first time, or of the same source again.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {view} from "../api/client";
import {attempt} from "../api/editing";
import {useLoad, useProject} from "../api/loading";
import {runJob} from "../api/news";
import type {JsonObject} from "../api/types";
import {Drawer} from "../library/drawer";
import {type PieceView, PieceViewport} from "../piece/piece_view";
import {go, isLocked, linkTo, type Route} from "../shell/route";
import {useStage} from "../three/stage";
import {Blank, Button, Section, Waiting} from "../ui/controls";
import {NumberRow, rounded, SelectRow} from "../ui/fields";
import {counted, idFrom, kitOf, lastPart} from "../ui/words";

interface Props {
  title: string;
  source: string;
  out: string;
  heightM: number;
  options?: JsonObject;
  onPrepared: () => void;
}

export function PrepareFields({title, source, out, heightM, options, onPrepared}: Props): JSX.Element {
  const [fields, setFields] = useState<{height?: number; budget?: number; lods?: number; colliders?: string}>({});
  const [isBusy, setBusy] = useState(false);
  const prepare = async (): Promise<void> => {
    setBusy(true);
    const isPrepared = await attempt(runJob("prepare_prop", {source, out, ...fields}));
    setBusy(false);
    if (isPrepared) onPrepared();
  };
  return (
    <Section title={title} isShut={!!options}>
      <NumberRow
        label="Height (m)"
        value={fields.height ?? rounded(heightM, 3)}
        min={0.01}
        onChange={(height) => setFields({...fields, height})}
      />
      <NumberRow
        label="Triangles"
        value={fields.budget ?? Number(options?.budget ?? 2500)}
        min={100}
        max={20_000}
        step={50}
        onChange={(budget) => setFields({...fields, budget: Math.round(budget)})}
      />
      <NumberRow
        label="Levels"
        value={fields.lods ?? Number(options?.lods ?? 3)}
        min={3}
        max={5}
        step={1}
        onChange={(lods) => setFields({...fields, lods: Math.round(lods)})}
      />
      <SelectRow
        label="Colliders"
        value={fields.colliders ?? String(options?.colliders ?? "shapes")}
        options={["shapes", "hulls"]}
        onChange={(colliders) => setFields({...fields, colliders})}
      />
      <p class="buttons">
        <Button
          label={isBusy ? "Preparing…" : "Prepare a draft"}
          isMain={!options}
          isOff={isBusy || isLocked.value}
          onClick={prepare}
        />
      </p>
    </Section>
  );
}

function Source({piece}: {piece: string}): JSX.Element {
  const stage = useStage();
  const kit = kitOf(piece);
  const {value: built, fault} = useLoad(async () =>
    stage.stock.load<PieceView>("piece", {kit, ...(await view<object>("recipe", {piece, kit})).data}),
  );
  const taken = useProject().value?.props.map((one) => one.id.replace(/^props\//, ""));
  if (!built || !taken) return <Waiting what="The piece" fault={fault} />;
  const out = `props/${idFrom(lastPart(piece), taken)}`;
  return (
    <>
      <div class="middle">
        <div class="frame lit">
          <PieceViewport stage={stage} view={built} part="" showsSockets={false} onChoose={() => undefined} />
          <p class="captions">
            <span>
              <b>Source</b> {counted(built.triangles, "triangle")}
            </span>
          </p>
        </div>
      </div>
      <aside class="side right">
        <PrepareFields
          title="Prepare it for a game"
          source={piece}
          out={out}
          heightM={built.maxM[1] - built.minM[1]}
          onPrepared={() => go(linkTo("prop", out))}
        />
        <p class="hint roomy">
          Check its height first. The draft gets LODs, colliders, sockets and a mass, for you to review. The source is
          never changed.
        </p>
      </aside>
    </>
  );
}

export function PrepareScreen({name}: Route): JSX.Element {
  return (
    <main class="editor">
      {!name && <Drawer onChoose={(ref) => go(linkTo("prepare", ref))} onClose={() => go("#")} />}
      {name ? (
        <Source piece={name} />
      ) : (
        <Blank icon="box" title="Choose a piece to prepare">
          Or drop a model on the start screen.
        </Blank>
      )}
    </main>
  );
}
