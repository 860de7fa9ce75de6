// A three.js view to orbit and pick in. It draws only when something has changed.
import * as THREE from "three";
import {OrbitControls} from "three/addons/controls/OrbitControls.js";
import type {Vec3} from "../api/types";

export interface Pose {
  from: Vec3;
  to: Vec3;
  fovDeg: number;
}

export interface Point {
  clientX: number;
  clientY: number;
}

export const kAccent = 0xf0a848;
const kChosenLayer = 1;

// The outline is whatever a nudged copy of the selection covers and the selection itself does not.
const stencilled = {
  depthTest: false,
  depthWrite: false,
  stencilWrite: true,
  stencilRef: 1,
  side: THREE.DoubleSide,
  toneMapped: false,
};
const mask = new THREE.MeshBasicMaterial({...stencilled, colorWrite: false, stencilZPass: THREE.ReplaceStencilOp});
const rim = new THREE.MeshBasicMaterial({...stencilled, color: kAccent, stencilFunc: THREE.NotEqualStencilFunc});

const isShown = (object: THREE.Object3D | null): boolean => !object || (object.visible && isShown(object.parent));

export class Viewport extends THREE.EventDispatcher<{camera: object; draw: object}> {
  readonly scene = new THREE.Scene();
  /** Drawn last, over everything. */
  readonly overlay = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(40, 1, 0.03, 2000);
  readonly renderer = new THREE.WebGLRenderer({antialias: true, alpha: true, stencil: true});
  readonly canvas = this.renderer.domElement;
  readonly orbit = new OrbitControls(this.camera, this.canvas);
  readonly key = new THREE.DirectionalLight(0xfff4e6, 2.4);
  content = new THREE.Group();
  /** While the engine's picture lies behind the canvas, only outlines and the overlay are drawn. */
  isPictured = false;
  private chosen: THREE.Object3D[] = [];
  private frameAsked = 0;
  private readonly sizeWatcher = new ResizeObserver(() => this.resize());

  constructor() {
    super();
    Object.assign(this.renderer, {autoClear: false, toneMapping: THREE.AgXToneMapping, toneMappingExposure: 1.25});
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.orbit.mouseButtons.MIDDLE = THREE.MOUSE.ROTATE;
    this.orbit.zoomToCursor = true;
    this.orbit.addEventListener("change", () => this.moved());
    const fill = new THREE.DirectionalLight(0xdfe8ff, 0.6);
    fill.position.set(3, 1.5, -1);
    this.key.position.set(-2.5, 5, 3.5);
    this.scene.add(new THREE.HemisphereLight(0xffffff, 0x6a6258, 1.1), this.key, fill);
    this.sizeWatcher.observe(this.canvas);
  }

  dispose(): void {
    cancelAnimationFrame(this.frameAsked);
    this.frameAsked = -1;
    this.sizeWatcher.disconnect();
    this.orbit.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  show(content: THREE.Group): void {
    this.scene.remove(this.content).add(content);
    this.content = content;
    this.draw();
  }

  outline(objects: THREE.Object3D[]): void {
    for (const object of this.chosen) object.traverse((one) => one.layers.disable(kChosenLayer));
    for (const object of objects) object.traverse((one) => one.layers.enable(kChosenLayer));
    this.chosen = objects;
    this.draw();
  }

  get pose(): Pose {
    return {from: this.camera.position.toArray(), to: this.orbit.target.toArray(), fovDeg: this.camera.fov};
  }

  set pose({from, to, fovDeg}: Pose) {
    this.camera.position.fromArray(from);
    this.orbit.target.fromArray(to);
    this.camera.fov = fovDeg;
    this.camera.updateProjectionMatrix();
    if (!this.orbit.update()) this.moved();
  }

  /** From `back` of the box, or else from where the camera looks now, just far enough to show it all. */
  frame(box: THREE.Box3, back?: Vec3, margin = 1.25): void {
    if (box.isEmpty()) return;
    const middle = box.getCenter(new THREE.Vector3());
    const way = (back ? new THREE.Vector3(...back) : this.camera.position.clone().sub(this.orbit.target)).normalize();
    const turn = new THREE.Matrix4().lookAt(way, new THREE.Vector3(), this.camera.up).invert();
    const half = box.clone().applyMatrix4(turn).getSize(new THREE.Vector3()).multiplyScalar(0.5);
    const aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1;
    const distance =
      0.6 * half.z +
      (margin * Math.max(half.y, half.x / aspect, 0.02)) / Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
    this.pose = {
      from: middle.clone().addScaledVector(way, distance).toArray(),
      to: middle.toArray(),
      fovDeg: this.camera.fov,
    };
  }

  rayAt({clientX, clientY}: Point): THREE.Raycaster {
    const {left, top, width, height} = this.canvas.getBoundingClientRect();
    const caster = new THREE.Raycaster();
    this.camera.updateMatrixWorld();
    caster.setFromCamera(
      new THREE.Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.camera,
    );
    return caster;
  }

  /** The nearest face there that can be seen. */
  pick(at: Point, among: THREE.Object3D[] = [this.content]): THREE.Intersection | undefined {
    return this.rayAt(at)
      .intersectObjects(among)
      .find(({object, face}) => {
        if (!(object instanceof THREE.Mesh) || !isShown(object)) return false;
        return (
          !Array.isArray(object.material) ||
          (object.material[face?.materialIndex ?? 0] as THREE.Material | undefined)?.visible
        );
      });
  }

  /** Where a point of the world is on the page. */
  placeOf(point: THREE.Vector3): Point {
    const {left, top, width, height} = this.canvas.getBoundingClientRect();
    const {x, y} = point.clone().project(this.camera);
    return {clientX: left + ((x + 1) * width) / 2, clientY: top + ((1 - y) * height) / 2};
  }

  draw(): void {
    this.frameAsked ||= requestAnimationFrame(() => {
      this.dispatchEvent({type: "draw"});
      this.frameAsked = 0;
      this.renderer.clear();
      if (!this.isPictured) this.renderer.render(this.scene, this.camera);
      if (this.chosen.length > 0) this.drawOutline();
      this.renderer.clearDepth();
      this.renderer.render(this.overlay, this.camera);
    });
  }

  private drawOutline(): void {
    const {clientWidth: width, clientHeight: height} = this.canvas;
    this.camera.layers.set(kChosenLayer);
    for (const [x, y] of [
      [0, 0],
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ] as const) {
      this.scene.overrideMaterial = x === 0 ? mask : rim;
      this.camera.setViewOffset(width, height, 1.3 * x, 1.3 * y, width, height);
      this.renderer.render(this.scene, this.camera);
    }
    this.scene.overrideMaterial = null;
    this.camera.layers.set(0);
    this.camera.clearViewOffset();
  }

  private moved(): void {
    this.dispatchEvent({type: "camera"});
    this.draw();
  }

  private resize(): void {
    const {clientWidth: width, clientHeight: height} = this.canvas;
    if (width * height === 0) return;
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.moved();
  }
}
