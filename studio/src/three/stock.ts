// The engine's scenes as three.js objects. Meshes and pictures are sent once, and kept by their keys.
import * as THREE from "three";
import {type Packet, view} from "../api/client";
import type {Span, Vec3} from "../api/types";

interface Laying {
  picture: string;
  transform: [number, number, number, number, number, number];
}

interface Material {
  color: Vec3;
  glow: Vec3;
  roughness: number;
  alpha: number;
  cutoff: number;
  hasColors: boolean;
  map?: Laying;
  normalMap?: Laying;
}

interface Mesh extends Record<"position" | "normal" | "uv" | "color" | "index", Span> {
  key: string;
  groups: [start: number, count: number, slot: number][];
}

export interface SceneNode {
  name: string;
  role: string;
  parent: number;
  matrix: number[];
  mesh?: string;
  materials?: number[];
  owner?: number;
  onScreen?: boolean;
}

interface Sent {
  scene: {nodes: SceneNode[]; materials: Material[]; meshes: Mesh[]; pictures: {key: string; file: Span}[]};
}

export interface Built {
  root: THREE.Group;
  /** In the order of `nodes`. */
  objects: THREE.Object3D[];
  nodes: SceneNode[];
}

function geometryOf(mesh: Mesh, packet: Packet<Sent>): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry().setIndex(
    new THREE.BufferAttribute(new Uint32Array(packet.bytes(mesh.index)), 1),
  );
  for (const [name, size] of [
    ["position", 3],
    ["normal", 3],
    ["uv", 2],
    ["color", 4],
  ] as const) {
    if (mesh[name][1] > 0)
      geometry.setAttribute(name, new THREE.BufferAttribute(new Float32Array(packet.bytes(mesh[name])), size));
  }
  for (const group of mesh.groups) geometry.addGroup(...group);
  return geometry;
}

const kSpareMeshes = 200;

export class Stock {
  private readonly geometries = new Map<string, THREE.BufferGeometry>();
  private readonly pictures = new Map<string, ImageBitmap>();
  private readonly materials = new Map<string, THREE.MeshStandardMaterial>();

  /** A view that has a scene, with that built. */
  async load<Data>(name: string, args: object): Promise<Data & Built> {
    const had = new Map(this.geometries);
    const packet = await view<Data & Sent>(name, {...args, had: [...had.keys(), ...this.pictures.keys()]});
    const {nodes, materials, meshes, pictures} = packet.data.scene;
    for (const mesh of meshes) had.set(mesh.key, this.geometries.get(mesh.key) ?? geometryOf(mesh, packet));
    for (const {key, file} of pictures)
      this.pictures.set(key, await createImageBitmap(new Blob([packet.bytes(file)]), {colorSpaceConversion: "none"}));
    const worn = materials.map((material) => this.materialOf(material));
    const root = new THREE.Group();
    const objects: THREE.Object3D[] = [];
    for (const node of nodes) {
      const object = node.mesh
        ? new THREE.Mesh(this.used(node.mesh, had), node.materials?.flatMap((index) => worn[index] ?? []) ?? [])
        : new THREE.Group();
      new THREE.Matrix4().fromArray(node.matrix).decompose(object.position, object.quaternion, object.scale);
      Object.assign(object, {name: node.name, castShadow: true});
      (objects[node.parent] ?? root).add(object);
      objects.push(object);
    }
    root.updateMatrixWorld();
    this.keepOnly(nodes.length + kSpareMeshes);
    return {...packet.data, root, objects, nodes};
  }

  /** It goes to the end of the list. */
  private used(key: string, had: Map<string, THREE.BufferGeometry>): THREE.BufferGeometry | undefined {
    const geometry = had.get(key);
    this.geometries.delete(key);
    if (geometry) this.geometries.set(key, geometry);
    return geometry;
  }

  private keepOnly(count: number): void {
    for (const [key, geometry] of [...this.geometries].slice(0, -count)) {
      geometry.dispose();
      this.geometries.delete(key);
    }
  }

  private textureOf(map: Laying | undefined, colorSpace: THREE.ColorSpace): THREE.Texture | null {
    if (!map) return null;
    const texture = new THREE.Texture(this.pictures.get(map.picture));
    texture.matrix.set(...map.transform, 0, 0, 1);
    const wrap = THREE.RepeatWrapping;
    return Object.assign(texture, {
      colorSpace,
      flipY: false,
      wrapS: wrap,
      wrapT: wrap,
      matrixAutoUpdate: false,
      needsUpdate: true,
    });
  }

  private materialOf(one: Material): THREE.MeshStandardMaterial {
    const key = JSON.stringify(one);
    const material =
      this.materials.get(key) ??
      new THREE.MeshStandardMaterial({
        color: new THREE.Color(...one.color),
        emissive: new THREE.Color(...one.glow).multiplyScalar(1 / Math.max(1, ...one.glow)),
        roughness: Math.max(one.roughness, 0.35),
        map: this.textureOf(one.map, THREE.SRGBColorSpace),
        normalMap: this.textureOf(one.normalMap, THREE.NoColorSpace),
        normalScale: new THREE.Vector2(1, -1),
        vertexColors: one.hasColors,
        visible: one.alpha > 0,
        opacity: one.alpha,
        transparent: one.alpha < 1,
        depthWrite: one.alpha === 1,
        alphaTest: one.cutoff * one.alpha,
        side: THREE.DoubleSide,
        polygonOffset: true,
        polygonOffsetFactor: 1,
      });
    this.materials.set(key, material);
    return material;
  }
}
