// What is drawn round a single thing: a floor to judge its size by, and its sockets.
import * as THREE from "three";
import type {Socket} from "../api/types";
import type {Viewport} from "./viewport";

const kSocketColors: Record<string, number> = {
  sit: 0x58e07c,
  sleep: 0xb48cff,
  use: 0xff9a4a,
  place: 0x4cc8ff,
  grip: 0xff6fae,
};
export const cssColorOf = (kind: string): string => `#${(kSocketColors[kind] ?? 0xffffff).toString(16)}`;

/** A grid of round metres, or of tenths for a small thing, which takes the shadow of whatever is in the box. */
export function floorUnder(box: THREE.Box3, viewport: Viewport): THREE.Object3D[] {
  const reach = Math.max(box.min.length(), box.max.length(), 0.05);
  const stepM = 10 ** Math.round(Math.log10(reach) - 0.8);
  const count = 2 * Math.ceil((1.6 * reach) / stepM);
  const shade = new THREE.Mesh(
    new THREE.PlaneGeometry(8 * reach, 8 * reach).rotateX(-Math.PI / 2),
    new THREE.ShadowMaterial({opacity: 0.4, depthWrite: false}),
  );
  shade.receiveShadow = viewport.key.castShadow = viewport.renderer.shadowMap.enabled = true;
  viewport.key.position.setLength(4 * reach);
  const side = 1.5 * reach;
  Object.assign(viewport.key.shadow.camera, {
    left: -side,
    right: side,
    top: side,
    bottom: -side,
    near: reach,
    far: 9 * reach,
  }).updateProjectionMatrix();
  viewport.key.shadow.radius = 4;
  const floor = new THREE.Group().add(shade, new THREE.GridHelper(count * stepM, count, 0x565b66, 0x41454e));
  floor.position.y = Math.min(box.min.y, 0) - 0.001 * reach;
  return [floor];
}

/** `size` is about that of the thing that has it. */
export function socketMark(socket: Socket, size: number): THREE.Object3D {
  const color = kSocketColors[socket.kind];
  const solid = new THREE.MeshBasicMaterial({color, toneMapped: false});
  const line = new THREE.LineBasicMaterial({color, toneMapped: false, transparent: true, opacity: 0.7});
  const mark = new THREE.Group().add(
    new THREE.Mesh(new THREE.SphereGeometry(0.02 * size), solid),
    new THREE.Mesh(
      new THREE.ConeGeometry(0.012 * size, 0.08 * size).rotateX(Math.PI / 2).translate(0, 0, 0.065 * size),
      solid,
    ),
  );
  const [width, depth] = socket.sizeM ?? [];
  const reach = width
    ? new THREE.PlaneGeometry(width, depth)
    : socket.radiusM
      ? new THREE.CircleGeometry(socket.radiusM, 32)
      : undefined;
  if (reach) mark.add(new THREE.LineSegments(new THREE.EdgesGeometry(reach.rotateX(-Math.PI / 2)), line));
  mark.position.fromArray(socket.positionM);
  mark.rotation.y = THREE.MathUtils.degToRad(socket.yawDeg);
  mark.updateMatrixWorld();
  for (const approach of socket.approaches ?? []) {
    const ring = new THREE.LineSegments(
      new THREE.EdgesGeometry(new THREE.CircleGeometry(0.07, 20).rotateX(-Math.PI / 2)),
      line,
    );
    mark.attach(ring.translateX(approach[0]).translateY(approach[1]).translateZ(approach[2]));
  }
  return mark;
}
