// The shapes of answers that several screens read.
export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}
export type Vec3 = [number, number, number];
export type Span = [offset: number, length: number];

export interface Warning {
  code: string;
  subject: string;
  message: string;
}

export interface Envelope<Data> {
  ok: boolean;
  data: Data;
  summary?: string;
  warnings?: Warning[];
  error?: {code: string; message: string};
  stamp?: string;
}

export interface Job {
  job: number;
  tool: string;
  state: "running" | "done" | "failed" | "cancelled";
  stage: string;
  done: number;
  answer?: Envelope<unknown>;
}

export interface Item {
  id: string;
  name: string;
  hash?: string;
  fault?: string;
  words?: string;
  stage?: string;
  elements?: number;
  scenes?: number;
  pieces?: string[];
}

export interface Project {
  name: string;
  sets: Item[];
  films: Item[];
  scripts: Item[];
  kits: Item[];
  patterns: Item[];
  styles: Item[];
  props: Item[];
}

export interface Kit {
  id: string;
  name: string;
  shelf: string;
  isOwn: boolean;
  hash: string;
  palette: Record<string, string>;
  pieces: {ref: string; name: string; role: string}[];
}

export interface Schema {
  type?: string;
  enum?: string[];
  properties?: Record<string, Schema>;
}

export interface Library {
  kits: Kit[];
  looks: {id: string; name: string; colors: string[]}[];
  patterns: string[];
  styles: string[];
  /** In the project's assets. */
  pictures: string[];
  kitSchema: Record<string, Schema>;
  starters: {
    pieces: JsonObject[];
    parts: {name: string; part: JsonObject; more?: JsonObject}[];
    sockets: {name: string; socket: JsonObject}[];
    more: Record<"part" | "material" | "socket" | "place", JsonObject>;
  };
}

export interface Socket {
  kind: string;
  role?: string;
  positionM: Vec3;
  yawDeg: number;
  radiusM?: number;
  sizeM?: [number, number];
  approaches?: Vec3[];
}

/** One operation of a JSON Patch. */
export interface Operation {
  op: "add" | "replace" | "remove" | "test";
  path: string;
  value?: unknown;
}
