// The prop in its viewport: its LODs, with colliders and sockets to pick and drag.
import type {JSX} from "preact";
import {useLayoutEffect, useState} from "preact/hooks";
import * as THREE from "three";
import {ConvexGeometry} from "three/addons/geometries/ConvexGeometry.js";
import type {Vec3} from "../api/types";
import {isLocked} from "../shell/route";
import {type Grip, yawFrom} from "../three/handle";
import {floorUnder, socketMark} from "../three/marks";
import {Canvas, type Stage, Tools, useObjects, useViewKeys} from "../three/stage";
import {kAccent} from "../three/viewport";
import {rounded} from "../ui/fields";
import {boundsOf, type Chosen, type Collider, movedSocket, type PropView, type Tuning} from "./model";

export const kAuto = "Auto LOD";
export const kSideBySide = "Side by side";

export interface Showing {
  mesh: string;
  wire: boolean;
  colliders: boolean;
  sockets: boolean;
  mannequin: boolean;
}

const tidy = (vector: THREE.Vector3): Vec3 => vector.toArray().map((one) => rounded(one)) as Vec3;
const wire = new THREE.MeshBasicMaterial({color: 0x0b0c0f, wireframe: true, transparent: true, opacity: 0.55});

function colliderMark(
  {shape, centerM, halfExtentsM: [x, y, z], rotationDeg, pointsM}: Collider,
  isChosen: boolean,
): THREE.Object3D {
  const geometry = pointsM
    ? new ConvexGeometry(pointsM.map((point) => new THREE.Vector3(...point)))
    : shape === "cylinder"
      ? new THREE.CylinderGeometry(x, x, 2 * y, 16)
      : shape === "sphere"
        ? new THREE.SphereGeometry(x, 16, 8)
        : new THREE.BoxGeometry(2 * x, 2 * y, 2 * z);
  const paint = {color: isChosen ? kAccent : 0x4fd8c8, transparent: true, toneMapped: false, depthWrite: false};
  const mark = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({...paint, opacity: isChosen ? 0.3 : 0.07}));
  mark.add(
    new THREE.LineSegments(
      new THREE.EdgesGeometry(geometry, 5),
      new THREE.LineBasicMaterial({...paint, opacity: isChosen ? 1 : 0.55}),
    ),
  );
  mark.position.fromArray(centerM);
  mark.rotation.set(...(rotationDeg.map(THREE.MathUtils.degToRad) as Vec3));
  return mark;
}

function resized(collider: Collider, scale: THREE.Vector3): Collider {
  const most = (factors: number[]): number => factors.reduce((a, b) => (Math.abs(b - 1) > Math.abs(a - 1) ? b : a));
  if (collider.shape === "sphere") scale.setScalar(most(scale.toArray()));
  if (collider.shape === "cylinder") scale.x = scale.z = most([scale.x, scale.z]);
  const by = (sides: Vec3): Vec3 => tidy(new THREE.Vector3(...sides).multiply(scale));
  return {
    ...collider,
    halfExtentsM: by(collider.halfExtentsM).map((half) => Math.max(Math.abs(half), 0.001)) as Vec3,
    pointsM: collider.pointsM?.map(by),
  };
}

function gripOn(
  mark: THREE.Object3D | undefined,
  chosen: Chosen,
  tuning: Tuning,
  onChange: (tuning: Tuning) => void,
): Grip | undefined {
  if (!mark || !chosen || isLocked.value) return undefined;
  mark.updateMatrix();
  const frame = mark.matrix.clone();
  const collider = chosen.list === "colliders" ? tuning.colliders[chosen.index] : undefined;
  const socket = tuning.sockets[chosen.index];
  const release: Grip["release"] = (pivot) => {
    const turn = tidy(new THREE.Vector3().setFromEuler(pivot.rotation).multiplyScalar(THREE.MathUtils.RAD2DEG));
    if (collider)
      onChange({
        ...tuning,
        colliders: tuning.colliders.with(chosen.index, {
          ...resized(collider, pivot.scale.clone()),
          centerM: tidy(pivot.position),
          rotationDeg: turn,
        }),
      });
    else if (socket)
      onChange({
        ...tuning,
        sockets: tuning.sockets.with(chosen.index, {
          ...movedSocket(socket, tidy(pivot.position)),
          yawDeg: rounded(socket.yawDeg + yawFrom(frame, pivot), 1),
        }),
      });
    return true;
  };
  return {
    frame,
    carried: [mark],
    axes: collider ? {translate: "xyz", rotate: "xyz", scale: "xyz"} : {translate: "xyz", rotate: "y"},
    release,
  };
}

/** Shows the level that was asked for, or the one that a game would at this distance, or all in a row. Gives their names. */
function useLevels(stage: Stage, view: PropView, tuning: Tuning, showing: Showing): string[] {
  const {viewport} = stage;
  const [auto, setAuto] = useState(0);
  const levels = view.root.children.filter((one) => one.name !== "mannequins");
  const shown =
    showing.mesh === kSideBySide
      ? levels
      : levels.filter((one, i) => (showing.mesh === kAuto ? i === auto : one.name === showing.mesh));
  const ball = boundsOf(view).getBoundingSphere(new THREE.Sphere());
  useLayoutEffect(() => {
    const measure = (): void => {
      const share =
        ball.radius /
        viewport.camera.position.distanceTo(ball.center) /
        Math.tan(THREE.MathUtils.degToRad(viewport.camera.fov / 2));
      setAuto(tuning.lods.slice(0, -1).filter((least) => share < least).length);
    };
    measure();
    viewport.addEventListener("camera", measure);
    return () => viewport.removeEventListener("camera", measure);
  }, [tuning.lods.join()]);
  useLayoutEffect(() => {
    for (const level of levels) {
      level.visible = shown.includes(level);
      level.position.set(1.25 * view.saved.sizeM[0] * (shown.indexOf(level) - (shown.length - 1) / 2), 0, 0);
      level.quaternion.identity();
      const [mesh] = level.children as THREE.Mesh[];
      mesh?.clear();
      if (showing.wire) mesh?.add(new THREE.Mesh(mesh.geometry, wire));
    }
    viewport.show(view.root);
  }, [view, showing, auto]);
  return shown.map((one) => one.name);
}

interface Props {
  stage: Stage;
  view: PropView;
  tuning: Tuning;
  showing: Showing;
  chosen: Chosen;
  onChoose: (chosen: Chosen) => void;
  onChange: (tuning: Tuning) => void;
}

export function PropViewport({stage, view, tuning, showing, chosen, onChoose, onChange}: Props): JSX.Element {
  const {viewport} = stage;
  const names = useLevels(stage, view, tuning, showing);
  const isAlone = showing.mesh !== kSideBySide;
  const box = boundsOf(view).expandByVector(
    new THREE.Vector3(0.625 * view.saved.sizeM[0] * (Math.max(names.length, 1) - 1), 0, 0),
  );
  const size = Math.hypot(...view.saved.sizeM);
  const whole = (): THREE.Box3 =>
    view.root.children
      .filter((one) => one.name === "mannequins")
      .reduce((all, one) => all.expandByObject(one), box.clone());
  const hasMannequins = view.fit !== undefined;
  useLayoutEffect(
    () => viewport.frame(whole(), isAlone ? [0.6, 0.45, 1] : [0, 0.25, 1], isAlone ? 1.3 : 1.1),
    [isAlone, names.length, hasMannequins],
  );
  useViewKeys(stage, whole);
  useObjects(stage, viewport.scene, () => floorUnder(whole(), viewport), [names.length, size, hasMannequins]);

  const key = JSON.stringify([tuning, chosen, isAlone, showing]);
  const colliders = useObjects(
    stage,
    viewport.overlay,
    () =>
      isAlone && showing.colliders
        ? tuning.colliders.map((one, i) => colliderMark(one, chosen?.list === "colliders" && chosen.index === i))
        : [],
    [key],
  );
  const sockets = useObjects(
    stage,
    viewport.overlay,
    () => (isAlone && showing.sockets ? tuning.sockets.map((one) => socketMark(one, size)) : []),
    [key],
  );
  useObjects(
    stage,
    viewport.overlay,
    () => {
      const dot = new THREE.Mesh(
        new THREE.OctahedronGeometry(0.02 * size),
        new THREE.MeshBasicMaterial({color: 0xffe030, depthTest: false, transparent: true, toneMapped: false}),
      );
      dot.position.fromArray(view.physics.centerOfMassM);
      return isAlone && showing.colliders ? [dot] : [];
    },
    [view, showing],
  );

  const onPick = (event: PointerEvent): void => {
    const socket = sockets.findIndex((one) => one === viewport.pick(event, sockets)?.object.parent);
    const collider = colliders.findIndex((one) => one === viewport.pick(event, colliders)?.object);
    onChoose(
      socket >= 0 ? {list: "sockets", index: socket} : collider >= 0 ? {list: "colliders", index: collider} : undefined,
    );
  };
  const trianglesOf = (name: string): string =>
    (view.saved.lods.find((lod) => lod.node === name)?.triangles ?? view.sourceTriangles ?? 0).toLocaleString("en");
  return (
    <>
      <Canvas stage={stage} onPick={onPick} />
      <Tools
        stage={stage}
        grip={() => gripOn(chosen && {colliders, sockets}[chosen.list][chosen.index], chosen, tuning, onChange)}
        inputs={[key]}
        stepM={0.01}
      />
      <p class="captions" role="status">
        {names.map((name) => (
          <span>
            <b>{name}</b> {trianglesOf(name)} triangles
          </span>
        ))}
        {view.fit && <span>{view.fit}</span>}
        {names.length === 0 && <span>Its source cannot be found</span>}
      </p>
    </>
  );
}
