// Moves, turns and scales whatever is chosen: by a gizmo, or by G, R and S and then the pointer, as in Blender.
import * as THREE from "three";
import {TransformControls} from "three/addons/controls/TransformControls.js";
import type {Point, Viewport} from "./viewport";

export type Mode = "translate" | "rotate" | "scale";

export interface Grip {
  /** Where the gizmo stands, in the world. */
  frame: THREE.Matrix4;
  /** For each mode that it has, its axes, as "xz". */
  axes: Partial<Record<Mode, string>>;
  /** G moves it in the plane of this normal; the floor's by default. */
  normal?: THREE.Vector3;
  /** These follow the gizmo while it is held. */
  carried: THREE.Object3D[];
  /** Told where the gizmo has been left. If it gives nothing, all goes back. */
  release: (pivot: THREE.Object3D, mode: Mode) => Promise<unknown> | true;
}

const kAxes: Record<string, THREE.Vector3> = {
  x: new THREE.Vector3(1, 0, 0),
  y: new THREE.Vector3(0, 1, 0),
  z: new THREE.Vector3(0, 0, 1),
};
const kStepDeg = 15;

export class Handle extends THREE.EventDispatcher<{held: {isHeld: boolean}}> {
  private readonly pivot = new THREE.Object3D();
  private readonly gizmo: TransformControls;
  private readonly listening = new AbortController();
  private grip?: Grip;
  private starts: THREE.Matrix4[] = [];
  private pointer: Point = {clientX: 0, clientY: 0};
  private modal?: AbortController;
  private stepM = 0;

  constructor(private readonly viewport: Viewport) {
    super();
    this.gizmo = new TransformControls(viewport.camera, viewport.canvas);
    this.gizmo.size = 0.8;
    this.gizmo.setColors(0xf0565e, 0x86cf3a, 0x4a90f0, 0xffffff);
    viewport.overlay.add(this.pivot, this.gizmo.getHelper());
    let couldOrbit = true;
    this.gizmo.addEventListener("change", () => viewport.draw());
    this.gizmo.addEventListener("objectChange", () => this.carry());
    this.gizmo.addEventListener("mouseDown", () => {
      couldOrbit = viewport.orbit.enabled;
      viewport.orbit.enabled = false;
      this.dispatchEvent({type: "held", isHeld: true});
    });
    this.gizmo.addEventListener("mouseUp", () => {
      viewport.orbit.enabled = couldOrbit;
      void this.release(this.gizmo.mode);
    });
    addEventListener("pointermove", (event) => (this.pointer = event), this.listening);
  }

  dispose(): void {
    this.listening.abort();
    this.modal?.abort();
  }

  /** Whether the pointer is on the gizmo, so that a click there picks nothing. */
  get isInUse(): boolean {
    return this.gizmo.axis !== null || this.modal !== undefined;
  }

  /** With a step of 0, nothing snaps. */
  take(grip: Grip | undefined, mode: Mode, stepM: number): void {
    this.endModal();
    this.gizmo.dragging = false;
    this.grip = grip;
    this.stepM = stepM;
    const axes = grip?.axes[mode];
    if (axes) this.gizmo.attach(this.pivot);
    else this.gizmo.detach();
    Object.assign(this.gizmo, {
      mode,
      showX: !!axes?.includes("x"),
      showY: !!axes?.includes("y"),
      showZ: !!axes?.includes("z"),
      translationSnap: stepM || null,
      rotationSnap: stepM ? THREE.MathUtils.degToRad(kStepDeg) : null,
    });
    grip?.frame.decompose(this.pivot.position, this.pivot.quaternion, this.pivot.scale);
    this.starts =
      grip?.carried.map((object) => (object.updateWorldMatrix(true, false), object.matrixWorld.clone())) ?? [];
    this.viewport.draw();
  }

  /** It follows the pointer until a click or Enter. X, Y or Z holds it to an axis, and Escape puts it back. */
  grab(mode: Mode): void {
    const grip = this.grip;
    if (!grip?.axes[mode] || this.modal) return;
    const start = this.pointer;
    let axis = "";
    const follow = (): void => {
      grip.frame.decompose(this.pivot.position, this.pivot.quaternion, this.pivot.scale);
      if (mode === "translate") this.slide(start, kAxes[axis], grip.normal);
      else this.swing(start, mode, axis);
      this.carry();
    };
    const finish = (event: Event, isKept: boolean): void => {
      event.preventDefault();
      this.endModal();
      if (isKept) void this.release(mode);
      else this.putBack();
    };
    const onKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (key === "escape" || key === "enter") return finish(event, key === "enter");
      if (key in kAxes && grip.axes[mode]?.includes(key)) axis = axis === key ? "" : key;
      follow();
    };
    this.modal = new AbortController();
    const alone = {signal: this.modal.signal, capture: true};
    addEventListener("pointermove", (event) => ((this.pointer = event), follow()), alone);
    addEventListener("pointerdown", (event) => (event.stopPropagation(), finish(event, event.button === 0)), alone);
    addEventListener("keydown", (event) => (event.stopPropagation(), onKey(event)), alone);
    this.dispatchEvent({type: "held", isHeld: true});
  }

  private slide(start: Point, axis: THREE.Vector3 | undefined, normal = new THREE.Vector3(0, 1, 0)): void {
    const {position} = this.pivot;
    const look = this.viewport.camera.getWorldDirection(new THREE.Vector3());
    const plane = new THREE.Plane().setFromNormalAndCoplanarPoint(
      axis ? look.projectOnPlane(axis).normalize() : normal,
      position,
    );
    // The thing moves on the screen as the pointer does, wherever that began.
    const from = this.viewport.placeOf(position);
    const to = {
      clientX: from.clientX + this.pointer.clientX - start.clientX,
      clientY: from.clientY + this.pointer.clientY - start.clientY,
    };
    const step = this.viewport
      .rayAt(to)
      .ray.intersectPlane(plane, new THREE.Vector3())
      ?.sub(position)
      .clampLength(0, 100);
    if (step && axis) step.projectOnVector(axis);
    if (step) position.add(this.stepM ? step.divideScalar(this.stepM).round().multiplyScalar(this.stepM) : step);
  }

  private swing(start: Point, mode: Mode, axis: string): void {
    const middle = this.viewport.placeOf(this.pivot.position);
    const armOf = (point: Point): THREE.Vector2 =>
      new THREE.Vector2(point.clientX - middle.clientX, middle.clientY - point.clientY);
    const [from, to] = [armOf(start), armOf(this.pointer)];
    if (mode === "scale") {
      const factor = Math.max(to.length(), 1) / Math.max(from.length(), 1);
      const along = kAxes[axis] ?? new THREE.Vector3(1, 1, 1);
      return void this.pivot.scale.multiply(
        along
          .clone()
          .multiplyScalar(factor - 1)
          .addScalar(1),
      );
    }
    const about = kAxes[axis] ?? new THREE.Vector3(0, 1, 0);
    const sign = about.dot(this.viewport.camera.position.clone().sub(this.pivot.position)) < 0 ? -1 : 1;
    const step = THREE.MathUtils.degToRad(this.stepM ? kStepDeg : 0.1);
    this.pivot.rotateOnWorldAxis(about, sign * step * Math.round((to.angle() - from.angle()) / step));
  }

  private carry(): void {
    this.pivot.updateMatrix();
    const moved = this.grip?.frame.clone().invert().premultiply(this.pivot.matrix);
    this.grip?.carried.forEach((object, i) => {
      const world = this.starts[i]?.clone().premultiply(moved ?? new THREE.Matrix4());
      world
        ?.premultiply(object.parent?.matrixWorld.clone().invert() ?? new THREE.Matrix4())
        .decompose(object.position, object.quaternion, object.scale);
    });
    this.viewport.draw();
  }

  private endModal(): void {
    this.modal?.abort();
    this.modal = undefined;
  }

  private putBack(): void {
    this.grip?.frame.decompose(this.pivot.position, this.pivot.quaternion, this.pivot.scale);
    this.carry();
    this.dispatchEvent({type: "held", isHeld: false});
  }

  private async release(mode: Mode): Promise<void> {
    const grip = this.grip;
    this.pivot.updateMatrix();
    const hasMoved = grip?.frame.elements.some((one, i) => Math.abs(one - (this.pivot.matrix.elements[i] ?? 0)) > 1e-4);
    const isKept = hasMoved && (await grip?.release(this.pivot, mode));
    if (!isKept && this.grip === grip) this.putBack();
    else this.dispatchEvent({type: "held", isHeld: false});
  }
}

/** How far the pivot has turned about Y from `frame`, in degrees. */
export function yawFrom(frame: THREE.Matrix4, pivot: THREE.Object3D): number {
  const turn = new THREE.Quaternion()
    .setFromRotationMatrix(new THREE.Matrix4().extractRotation(frame))
    .invert()
    .premultiply(pivot.quaternion);
  return THREE.MathUtils.radToDeg(new THREE.Euler().setFromQuaternion(turn, "YXZ").y);
}
