// A film as `read_film` gives it. Every time is in the film's own seconds.
import type {Json, JsonObject, Vec3} from "../api/types";

export interface Stretch {
  atS: number;
  untilS: number;
}

/** A key, a move, a cue or what a mannequin does, with where and how it is written. */
export interface Mark {
  pointer: string;
  atS: number;
  untilS?: number;
  written: JsonObject;
  label?: string;
}

export interface Scene extends Stretch {
  id: string;
  name: string;
  set: string;
  nodes: string[];
  shots: (Stretch & {id: string})[];
  lines?: (Stretch & {speaker: string; text: string})[];
}

export interface Track {
  file: string;
  atS: number;
  seconds: number;
  skipS: number;
  gainDb: number;
  fadeInS: number;
  fadeOutS: number;
}

export interface Film {
  hash: string;
  timeline: string;
  timelines: string[];
  width: number;
  height: number;
  fps: number;
  style: string;
  frames: number;
  seconds: number;
  overrides: number;
  scenes: Scene[];
  cues: (Mark & Stretch & {id: string; label: string})[];
  tempos: {startS: number; beatS: number; beatsPerBar: number; bar: number}[];
  tracks: Track[];
}

export interface Lane {
  channel: string;
  value?: Json;
  isAnOffset?: boolean;
  keys: Mark[];
  moves: Mark[];
  also: string[];
  curve: Vec3[];
}

/** A camera's, a view's or a thing's, through the stretch that its clock runs for. */
export interface Lanes extends Stretch {
  target: string;
  pointer: string;
  note: string;
  lanes: Lane[];
  /** Of a view. */
  written?: JsonObject;
}

export interface Beat {
  atS: number;
  bar: number;
  beat: number;
}

export function beatsOf({tempos}: Film, {atS, untilS}: Stretch): Beat[] {
  return tempos.flatMap(({startS, beatS, beatsPerBar, bar}, i) => {
    const first = Math.max(Math.ceil((atS - startS) / beatS), 0);
    const end = Math.ceil((Math.min(tempos[i + 1]?.startS ?? Infinity, untilS) - startS) / beatS - 1e-6);
    return Array.from({length: Math.max(end - first, 0)}, (_, n) => ({
      atS: startS + (first + n) * beatS,
      bar: bar + Math.floor((first + n) / beatsPerBar),
      beat: ((first + n) % beatsPerBar) + 1,
    }));
  });
}

export const holding = <One extends Stretch>(all: One[], timeS: number): One | undefined =>
  all.findLast((one) => one.atS <= timeS + 1e-6);

export function timecodeOf(frame: number, fps: number): string {
  const seconds = Math.floor(frame / fps + 1e-6);
  const two = (number: number): string => String(number).padStart(2, "0");
  return `${two(Math.floor(seconds / 60))}:${two(seconds % 60)}:${two(Math.floor(frame - seconds * fps + 1e-6))}`;
}
