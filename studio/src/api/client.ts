// The calls that the server answers. Every address is relative, since the page's own holds the token.
import {signal} from "@preact/signals";
import type {Envelope, Span} from "./types";

/** It changes whenever the project's files do. Empty until the server has first been heard from. */
export const stamp = signal("");

export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function opened<Data>(envelope: Envelope<Data>): Envelope<Data> {
  if (envelope.error) throw new Refusal(envelope.error.code, envelope.error.message);
  return envelope;
}

async function send(path: string, init: RequestInit): Promise<Response> {
  try {
    return await fetch(path, init);
  } catch {
    throw new Refusal("offline", "Studio's server is not answering.");
  }
}

const post = (path: string, args: object): Promise<Response> =>
  send(path, {method: "POST", body: JSON.stringify(args)});
const encoded = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

export async function call<Data>(tool: string, args: object = {}): Promise<Envelope<Data>> {
  const envelope = (await (await post(`api/tools/${tool}`, args)).json()) as Envelope<Data>;
  if (envelope.stamp) stamp.value = envelope.stamp;
  return opened(envelope);
}

export const read = async <Data>(tool: string, args: object = {}): Promise<Data> => (await call<Data>(tool, args)).data;

export async function startJob(tool: string, args: object): Promise<number> {
  return opened((await (await post(`api/jobs/${tool}`, args)).json()) as Envelope<{job: number}>).data.job;
}

export const cancelJob = (id: number): Promise<Response> => send(`api/jobs/${id}`, {method: "DELETE"});

export interface Packet<Data> {
  data: Data;
  bytes: (span: Span) => ArrayBuffer;
}

const tab = Math.random().toString(36).slice(2);
let turn = 0;

/** Requests can overtake each other, so each says where it comes in its lane. */
const placeIn = (lane: string): string => `lane=${lane && tab + lane}&turn=${++turn}`;

/** A later view on the same `lane` cancels it. */
export async function view<Data>(name: string, args: object = {}, lane = ""): Promise<Packet<Data>> {
  const response = await post(`api/views/${name}?${placeIn(lane)}`, args);
  if (response.headers.get("Content-Type") === "application/json") opened((await response.json()) as Envelope<Data>);
  const whole = await response.arrayBuffer();
  const start = 4 + new DataView(whole).getUint32(0, true);
  const {data} = JSON.parse(new TextDecoder().decode(whole.slice(4, start))) as Envelope<Data>;
  return {data, bytes: ([offset, length]) => whole.slice(start + offset, start + offset + length)};
}

/** It is sent even as the page closes. */
export const stop = (lane: string): boolean => navigator.sendBeacon(`api/views/nothing?${placeIn(lane)}`, "{}");

/** Whoever takes the address revokes it. */
export async function picture<Data>(name: string, args: object, lane = ""): Promise<Data & {url: string}> {
  const packet = await view<Data & {picture: Span}>(name, args, lane);
  return {...packet.data, url: URL.createObjectURL(new Blob([packet.bytes(packet.data.picture)]))};
}

export const fileUrl = (path: string): string => `files/${encoded(path)}`;

export async function fetchFile(path: string): Promise<Response> {
  const response = await send(fileUrl(path), {});
  if (!response.ok) opened((await response.json()) as Envelope<never>);
  return response;
}

/** Files of one `batch` lie side by side, so a model finds its buffers and pictures. Gives the file's path. */
export async function upload(batch: string, name: string, file: Blob): Promise<string> {
  const response = await send(`api/uploads/${batch}/${encoded(name)}`, {method: "PUT", body: new Blob([file])});
  return opened((await response.json()) as Envelope<{path: string}>).data.path;
}
