// A package as the `prop` view gives it.
import * as THREE from "three";
import type {JsonObject, Socket, Vec3} from "../api/types";
import type {Built} from "../three/stock";

export interface Collider {
  shape: "box" | "cylinder" | "sphere" | "hull";
  centerM: Vec3;
  halfExtentsM: Vec3;
  rotationDeg: Vec3;
  pointsM?: Vec3[];
  massWeight?: number;
}

export interface Physics {
  motion: string;
  massKg: number;
  friction: number;
  restitution: number;
  displacementScale: number;
}

/** All that can be tuned. */
export interface Tuning {
  colliders: Collider[];
  sockets: Socket[];
  physics: Physics;
  /** The share of the screen's height down to which each level is shown. */
  lods: number[];
  stage: string;
}

export interface PropView extends Built {
  hash: string;
  saved: Omit<Tuning, "lods"> & {
    name: string;
    sizeM: Vec3;
    lods: {node: string; triangles: number; minScreenHeight: number}[];
  };
  preparation: {options: JsonObject};
  physics: {centerOfMassM: Vec3; volumeM3: number};
  fault?: string;
  fit?: string;
  sourceTriangles?: number;
}

export type Chosen = {list: "colliders" | "sockets"; index: number} | undefined;

/** Of LOD0 in the prop's own frame, wherever it is shown. One whose aisle was widened is not centred. */
export function boundsOf({root}: PropView): THREE.Box3 {
  const bounds = new THREE.Box3();
  for (const {geometry} of (root.children[0]?.children ?? []) as THREE.Mesh[]) {
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    if (geometry.boundingBox) bounds.union(geometry.boundingBox);
  }
  return bounds;
}

export function tuningOf({saved: {colliders, sockets, physics, lods, stage}}: PropView): Tuning {
  const {motion, massKg, friction, restitution, displacementScale} = physics;
  return {
    colliders,
    sockets,
    physics: {motion, massKg, friction, restitution, displacementScale},
    lods: lods.map((lod) => lod.minScreenHeight),
    stage,
  };
}

/** Its approaches go with it. */
export function movedSocket(socket: Socket, positionM: Vec3): Socket {
  const [x, , z] = socket.positionM;
  return {
    ...socket,
    positionM,
    approaches: socket.approaches?.map((one) => [one[0] + positionM[0] - x, one[1], one[2] + positionM[2] - z]),
  };
}
