// The frame at the playhead, in which things and lights are picked and moved.
import type {JSX} from "preact";
import {useLayoutEffect, useRef} from "preact/hooks";
import * as THREE from "three";
import {useLoad} from "../api/loading";
import {isLocked} from "../shell/route";
import {type Grip, yawFrom} from "../three/handle";
import {Canvas, type Stage, Tools, useObjects, useStage} from "../three/stage";
import type {Built} from "../three/stock";
import {kAccent} from "../three/viewport";
import {type Film, holding} from "./model";
import type {Player} from "./player";
import type {Reel} from "./reel";

interface Moment extends Built {
  camera: {matrix: number[]; fovDeg: number; unseen: number[]};
}

interface Props {
  film: Film;
  /** The arguments that name the film. */
  of: object;
  reel: Reel;
  player: Player;
  chosen?: string;
  onChoose: (target: string | undefined) => void;
  onMove: (channel: string, by: number[]) => Promise<unknown>;
}

function gripOn(
  object: THREE.Object3D | undefined,
  isALight: boolean,
  stage: Stage,
  onMove: Props["onMove"],
): Grip | undefined {
  if (!object?.parent || isLocked.value) return undefined;
  // A mannequin walks away from its node's origin, so it is held by its pelvis, and only moved.
  const pelvis = object.getObjectByName(`${object.name}.pelvis`);
  const from = (pelvis ?? object).getWorldPosition(new THREE.Vector3());
  const frame = new THREE.Matrix4().setPosition(from);
  const [parent, scale] = [object.parent, object.scale.clone()];
  const release: Grip["release"] = (pivot, mode) => {
    if (mode === "rotate") return onMove("turn", [0, yawFrom(frame, pivot), 0]);
    if (mode === "scale") return onMove("scale", scale.clone().multiply(pivot.scale).sub(scale).toArray());
    return onMove("at", parent.worldToLocal(pivot.position.clone()).sub(parent.worldToLocal(from.clone())).toArray());
  };
  const normal = isALight ? stage.viewport.camera.getWorldDirection(new THREE.Vector3()) : undefined;
  return {
    frame,
    normal,
    carried: [object],
    axes: isALight || pelvis ? {translate: "xyz"} : {translate: "xyz", rotate: "y", scale: "xyz"},
    release,
  };
}

/** The scene of one frame, unseen but for outlines, over its picture. */
function Overlay({of, frame, chosen, onChoose, onMove, stage}: Props & {frame: number; stage: Stage}): JSX.Element {
  const {viewport} = stage;
  const isWanted = useRef(frame);
  isWanted.current = frame;
  const {value: moment} = useLoad(async () => {
    // Only a frame that the playhead rests on is asked for.
    await new Promise((resume) => setTimeout(resume, 100));
    return isWanted.current === frame ? stage.stock.load<Moment>("moment", {...of, frame}) : undefined;
  }, [of, frame]);

  const index = moment?.nodes.findIndex((node) => node.name === chosen) ?? -1;
  // A layer on the screen is placed in pixels, which a gizmo in the world cannot show.
  const object = moment?.nodes[index]?.onScreen ? undefined : moment?.objects[index];

  useLayoutEffect(() => {
    if (!moment) return;
    const {camera} = viewport;
    new THREE.Matrix4()
      .fromArray(moment.camera.matrix)
      .decompose(camera.position, camera.quaternion, new THREE.Vector3());
    Object.assign(camera, {fov: moment.camera.fovDeg}).updateProjectionMatrix();
    moment.objects.forEach((one, i) => (one.visible = !moment.camera.unseen.includes(i)));
    viewport.show(moment.root);
  }, [moment]);
  useLayoutEffect(() => (viewport.outline(object ? [object] : []), () => viewport.outline([])), [object]);
  const lights = useObjects(
    stage,
    viewport.overlay,
    () =>
      (moment?.objects ?? [])
        .filter(
          (one, i) => moment?.nodes[i]?.role === "light" && !(one instanceof THREE.Mesh) && one.children.length === 0,
        )
        .map((light) => {
          const place = light.getWorldPosition(new THREE.Vector3());
          const radius = 0.012 * place.distanceTo(new THREE.Vector3().fromArray(moment?.camera.matrix ?? [], 12));
          const mark = new THREE.Mesh(
            new THREE.OctahedronGeometry(radius),
            new THREE.MeshBasicMaterial({
              color: light === object ? kAccent : 0xfff3c4,
              wireframe: true,
              toneMapped: false,
            }),
          );
          mark.position.copy(place);
          return Object.assign(mark, {name: light.name});
        }),
    [moment, object],
  );

  const onPick = (event: PointerEvent): void => {
    const picked = viewport.pick(event)?.object;
    const hit = moment?.nodes[moment.objects.findIndex((one) => one === picked)];
    const owner = moment?.nodes[hit?.owner ?? -1];
    onChoose(viewport.pick(event, lights)?.object.name ?? (owner?.role === "shell" ? undefined : owner?.name));
  };
  return (
    <>
      <Canvas stage={stage} onPick={onPick} />
      {object && (
        <Tools
          stage={stage}
          grip={() =>
            gripOn(
              object,
              lights.some((one) => one.name === chosen),
              stage,
              onMove,
            )
          }
          inputs={[object]}
          stepM={0.1}
        />
      )}
    </>
  );
}

export function Viewer(props: Props): JSX.Element {
  const {film, reel, player} = props;
  const stage = useStage();
  const frame = player.frame.value;
  const isPlaying = player.isPlaying.value;
  const last = useRef<string>(undefined);
  const [drawn, url = last.current] = reel.nearest(frame) ?? [];
  last.current = url;
  useLayoutEffect(() => reel.want(frame, isPlaying), [reel, frame, isPlaying]);
  useLayoutEffect(() => void ((stage.viewport.isPictured = true), (stage.viewport.orbit.enabled = false)), []);
  const timeS = frame / film.fps;
  const line = holding(film.scenes, timeS)?.lines?.find((one) => one.atS <= timeS && timeS < one.untilS);
  return (
    <div class="screen">
      <div class="frame" style={{"--aspect": film.width / film.height}}>
        {url && <img class="picture" src={url} alt={drawn === frame ? `Frame ${frame}` : ""} />}
        {!isPlaying && <Overlay {...props} frame={frame} stage={stage} />}
        {line && (
          <p class="captions">
            <span>
              <b>{line.speaker}</b> {line.text}
            </span>
          </p>
        )}
        {drawn !== frame && !isPlaying && !reel.fault.value && <span class="spinner" />}
        {reel.fault.value && (
          <p class="note fault" role="alert">
            {reel.fault.value}
          </p>
        )}
      </div>
    </div>
  );
}
