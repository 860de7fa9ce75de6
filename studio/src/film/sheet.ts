// The part of a film's time that the timeline shows, and what a drag along it snaps to.
import type {Json} from "../api/types";
import {rounded} from "../ui/fields";
import {beatsOf, type Film, type Stretch} from "./model";

export interface Snapped {
  atS: number;
  /** How a film writes that time, if it has a name. */
  name?: string;
}

export class Sheet {
  constructor(
    readonly film: Film,
    readonly shown: Stretch,
    readonly widthPx: number,
  ) {}

  get secondsAPixel(): number {
    return (this.shown.untilS - this.shown.atS) / this.widthPx;
  }

  xOf(timeS: number): number {
    return (timeS - this.shown.atS) / this.secondsAPixel;
  }

  shows({atS, untilS = atS}: {atS: number; untilS?: number}): boolean {
    return untilS >= this.shown.atS && atS <= this.shown.untilS;
  }

  placeOf({atS, untilS}: {atS: number; untilS?: number}): {left: string; width?: string} {
    return {
      left: `${this.xOf(atS)}px`,
      width: untilS === undefined ? undefined : `${this.xOf(untilS) - this.xOf(atS)}px`,
    };
  }

  /** To a cue or a beat that is near, and else to a frame, within `limits`. */
  snapped(timeS: number, limits: Stretch, takesCues: boolean): Snapped {
    const reachS = 5 * this.secondsAPixel;
    const near = {atS: Math.max(timeS - reachS, limits.atS), untilS: Math.min(timeS + reachS, limits.untilS)};
    const cues = takesCues ? this.film.cues.filter((cue) => cue.atS >= near.atS && cue.atS <= near.untilS) : [];
    const named = [
      ...cues.map(({atS, id}) => ({atS, name: id})),
      ...beatsOf(this.film, near).map(({atS, bar, beat}) => ({atS, name: `bar ${bar} beat ${beat}`})),
    ];
    return (
      named[0] ?? {
        atS: Math.min(Math.max(Math.round(timeS * this.film.fps) / this.film.fps, limits.atS), limits.untilS),
      }
    );
  }
}

/** On a clock that starts at `originS`. */
export const writtenAs = (time: Snapped, originS: number): Json => time.name ?? rounded(time.atS - originS);
