// A set as the `set` view gives it.
import type {JsonObject, Operation, Vec3} from "../api/types";
import type {Built} from "../three/stock";

export interface Element {
  id: string;
  piece: string;
  role: string;
  on: string;
  originM: Vec3;
  yawDeg: number;
  scale?: number;
  params?: Record<string, number>;
  label?: string;
  tint?: string;
  pinned?: boolean;
}

export interface Shot {
  id: string;
  fromM: Vec3;
  toM: Vec3;
  fovDeg: number;
  fStop?: number;
  without?: string[];
}

export interface Practical {
  element: string;
  strength: number;
  color?: string;
  rangeM?: number;
  flicker?: string;
  gel?: string;
  softness?: number;
  radiusM?: number;
  shadows?: boolean;
}

export interface Preset extends JsonObject {
  id: string;
  name: string;
  timeOfDay: number;
}

export interface Piece {
  name: string;
  label: string;
  isALamp: boolean;
  params: {name: string; default: number; min: number; max: number}[];
}

export interface SetView extends Built {
  hash: string;
  set: {
    id: string;
    name: string;
    words?: string;
    indoors: boolean;
    sizeM: Vec3;
    lighting: string;
    palette: Record<string, string>;
    elements: Element[];
    shots: Shot[];
    presets: Preset[];
  };
  pieces: Record<string, Piece>;
  cutaways: {outward: Vec3; beyondM: number; ids: string[]}[];
}

/** The chosen elements, with all that stands on them. */
export function withTheirLoads(ids: string[], elements: Element[]): string[] {
  const all = new Set(ids);
  for (const id of all) elements.filter((one) => one.on === id).forEach((one) => all.add(one.id));
  return [...all];
}

/** Fields of one item of a list, which must still be that item. */
export function patchOf<Item extends {id: string}>(
  list: string,
  items: Item[],
  item: Item,
  fields: object,
): Operation[] {
  const path = `/${list}/${items.indexOf(item)}`;
  const changes = Object.entries(fields).map(([key, value]): Operation => ({op: "add", path: `${path}/${key}`, value}));
  return [{op: "test", path: `${path}/id`, value: item.id}, ...changes];
}
