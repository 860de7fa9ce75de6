// The set in its viewport: picking, the gizmo, and pieces dropped in.
import type {ComponentChildren, JSX} from "preact";
import {useLayoutEffect} from "preact/hooks";
import * as THREE from "three";
import type {Edit} from "../api/editing";
import type {Vec3} from "../api/types";
import {kPieceType} from "../library/drawer";
import {isLocked} from "../shell/route";
import {type Grip, yawFrom} from "../three/handle";
import {boxOf, Canvas, type Stage, Tools, useViewKeys} from "../three/stage";
import type {Point, Viewport} from "../three/viewport";
import {type SetView, withTheirLoads} from "./model";

export const objectsOf = (view: SetView, ids: string[]): THREE.Object3D[] =>
  view.root.children.filter((one) => ids.includes(one.name));

/** On whatever is seen there, or else on the floor's plane. */
export function pointUnder(at: Point, viewport: Viewport): Vec3 {
  const floor = new THREE.Plane(new THREE.Vector3(0, 1, 0));
  return (
    viewport.pick(at)?.point ??
    viewport.rayAt(at).ray.intersectPlane(floor, new THREE.Vector3()) ??
    viewport.orbit.target
  ).toArray();
}

function gripOn(view: SetView, chosen: string[], edit: Edit, isFree: boolean): Grip | undefined {
  const elements = view.set.elements.filter((one) => chosen.includes(one.id) && one.role !== "shell");
  const [first] = elements;
  if (!first || isLocked.value) return undefined;
  const middle = elements
    .reduce((sum, one) => sum.add(new THREE.Vector3(...one.originM)), new THREE.Vector3())
    .divideScalar(elements.length);
  const frame = new THREE.Matrix4().setPosition(middle);
  const carried = objectsOf(
    view,
    withTheirLoads(
      elements.map((one) => one.id),
      view.set.elements,
    ),
  );
  const yaw = THREE.MathUtils.degToRad(first.yawDeg);
  return {
    frame,
    carried,
    axes: {translate: "xyz", rotate: "y", scale: "xyz"},
    normal: first.on === "wall" ? new THREE.Vector3(Math.sin(yaw), 0, Math.cos(yaw)) : undefined,
    release: (pivot) => {
      const factor = pivot.scale.toArray().find((one) => Math.abs(one - 1) > 1e-4) ?? 1;
      const moves = elements.map((one) => ({
        element: one.id,
        originM: new THREE.Vector3(...one.originM)
          .sub(middle)
          .multiplyScalar(factor)
          .applyQuaternion(pivot.quaternion)
          .add(pivot.position)
          .toArray(),
        yawDeg: one.yawDeg + yawFrom(frame, pivot),
        scale: THREE.MathUtils.clamp((one.scale ?? 1) * factor, 0.01, 100),
      }));
      return edit("move_elements", {moves, free: isFree});
    },
  };
}

interface Props {
  stage: Stage;
  view: SetView;
  chosen: string[];
  /** The shot that is being looked through has its own list of what is left out. */
  without?: string[];
  isFree: boolean;
  edit: Edit;
  onChoose: (id: string | undefined, adds: boolean) => void;
  onDrop: (ref: string, at: Vec3) => unknown;
  children: ComponentChildren;
}

export function SetViewport({
  stage,
  view,
  chosen,
  without,
  isFree,
  edit,
  onChoose,
  onDrop,
  children,
}: Props): JSX.Element {
  const {viewport} = stage;
  useLayoutEffect(() => viewport.show(view.root), [view]);
  useLayoutEffect(() => viewport.outline(objectsOf(view, chosen)), [view, chosen]);
  useLayoutEffect(() => {
    const cutAway = (): void => {
      const passed = view.cutaways.filter(
        (one) => viewport.camera.position.dot(new THREE.Vector3(...one.outward)) > one.beyondM,
      );
      const hidden = new Set(without ?? passed.flatMap((one) => one.ids));
      for (const object of view.root.children) object.visible = !hidden.has(object.name);
    };
    viewport.addEventListener("draw", cutAway);
    viewport.draw();
    return () => viewport.removeEventListener("draw", cutAway);
  }, [view, without]);
  const [width, height, depth] = view.set.sizeM;
  const room = (): THREE.Box3 =>
    new THREE.Box3(new THREE.Vector3(-width / 2, 0, -depth / 2), new THREE.Vector3(width / 2, height, depth / 2));
  useViewKeys(stage, room, () => boxOf(objectsOf(view, chosen)));

  const onPick = (event: PointerEvent): void => {
    let object = viewport.pick(event)?.object;
    while (object?.parent && object.parent !== view.root) object = object.parent;
    onChoose(view.set.elements.find((one) => one.id === object?.name && one.role !== "shell")?.id, event.shiftKey);
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    const ref = event.dataTransfer?.getData(kPieceType);
    if (ref && !isLocked.value) onDrop(ref, pointUnder(event, viewport));
  };
  return (
    <div class="frame" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <Canvas stage={stage} onPick={onPick}>
        {children}
      </Canvas>
      {!isLocked.value && (
        <Tools
          stage={stage}
          grip={() => gripOn(view, chosen, edit, isFree)}
          inputs={[view.hash, view.root, chosen, isFree]}
          stepM={0.1}
        />
      )}
    </div>
  );
}
