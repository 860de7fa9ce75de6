// A viewport in a screen, with the keys and the tools that every view shares.
import type {ComponentChildren, JSX} from "preact";
import {useEffect, useLayoutEffect, useMemo, useRef, useState} from "preact/hooks";
import * as THREE from "three";
import type {Vec3} from "../api/types";
import {Button} from "../ui/controls";
import {drag} from "../ui/drag";
import {useKeys} from "../ui/keys";
import {type Grip, Handle, type Mode} from "./handle";
import {Stock} from "./stock";
import {Viewport} from "./viewport";

export interface Stage {
  viewport: Viewport;
  handle: Handle;
  stock: Stock;
}

export function useStage(): Stage {
  const stage = useMemo(() => {
    const viewport = new Viewport();
    return {viewport, handle: new Handle(viewport), stock: new Stock()};
  }, []);
  useEffect(() => () => (stage.handle.dispose(), stage.viewport.dispose()), []);
  return stage;
}

export const kSides = {Front: [0, 0.001, 1], Side: [1, 0.001, 0], Top: [0, 1, 0.001]} satisfies Record<string, Vec3>;
export const boxOf = (objects: THREE.Object3D[]): THREE.Box3 =>
  objects.reduce((box, one) => box.expandByObject(one), new THREE.Box3());

/** `whole` is all that there is to see, and `part` the selection. */
export function useViewKeys({viewport}: Stage, whole: () => THREE.Box3, part = whole): void {
  const from = (back: Vec3) => (): void => viewport.frame(whole(), back);
  const framePart = (): void => viewport.frame(part().isEmpty() ? whole() : part(), undefined, 1.8);
  useKeys({
    1: from(kSides.Front),
    3: from(kSides.Side),
    7: from(kSides.Top),
    home: () => viewport.frame(whole()),
    f: framePart,
    ".": framePart,
  });
}

export function Canvas(props: {
  stage: Stage;
  onPick?: (event: PointerEvent) => void;
  children?: ComponentChildren;
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const {viewport, handle} = props.stage;
  useLayoutEffect(() => host.current?.append(viewport.canvas), []);
  const onPointerDown = (event: PointerEvent): void => {
    (document.activeElement as HTMLElement | null)?.blur();
    if (event.button === 0 && !handle.isInUse) drag(event, {click: props.onPick});
  };
  return (
    <>
      {props.children}
      <div class="canvas" ref={host} onPointerDown={onPointerDown} />
    </>
  );
}

/** The gizmo's modes and snapping. `grip` is asked again whenever one of `inputs` changes. */
export function Tools(props: {
  stage: Stage;
  grip: () => Grip | undefined;
  inputs: unknown[];
  stepM: number;
}): JSX.Element {
  const [mode, setMode] = useState<Mode>("translate");
  const [snaps, setSnaps] = useState(false);
  const {handle} = props.stage;
  useLayoutEffect(() => handle.take(props.grip(), mode, snaps ? props.stepM : 0), [mode, snaps, ...props.inputs]);
  useEffect(() => () => handle.take(undefined, mode, 0), []);
  useKeys({
    g: () => handle.grab("translate"),
    r: () => handle.grab("rotate"),
    s: () => handle.grab("scale"),
    "shift+tab": () => setSnaps(!snaps),
  });
  return (
    <div class="tools" role="toolbar" aria-label="Gizmo">
      <Button
        icon="move"
        label="Move"
        keys="G"
        isBare
        isOn={mode === "translate"}
        onClick={() => setMode("translate")}
      />
      <Button icon="turn" label="Turn" keys="R" isBare isOn={mode === "rotate"} onClick={() => setMode("rotate")} />
      <Button icon="scale" label="Scale" keys="S" isBare isOn={mode === "scale"} onClick={() => setMode("scale")} />
      <hr />
      <Button icon="magnet" label="Snap" keys="Shift+Tab" isBare isOn={snaps} onClick={() => setSnaps(!snaps)} />
    </div>
  );
}

/** Has the objects in the scene for as long as `inputs` stay the same, and then frees those that it owns. */
export function useObjects(
  stage: Stage,
  parent: THREE.Object3D,
  make: () => THREE.Object3D[],
  inputs: unknown[],
): THREE.Object3D[] {
  const objects = useMemo(make, inputs);
  useLayoutEffect(() => {
    for (const object of objects) parent.add(object);
    stage.viewport.draw();
    return () => {
      parent.remove(...objects);
      for (const object of objects) object.traverse((one) => (one as Partial<THREE.Mesh>).geometry?.dispose());
    };
  }, [objects]);
  return objects;
}
