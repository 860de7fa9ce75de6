// A film's frames in the page: the one that is wanted first, and then those after it.
import {signal} from "@preact/signals";
import {picture, Refusal} from "../api/client";
import {messageOf} from "../api/loading";

const kMostKept = 1200;
const kAheadFrames = 120;

export class Reel {
  /** The address of each frame's picture. */
  readonly frames = signal(new Map<number, string>());
  readonly fault = signal("");
  private wanted = 0;
  private isPlaying = false;
  private isFetching = false;
  private isOpen = true;

  /** `of` holds the arguments of the `frame` view. */
  constructor(
    private readonly of: object,
    private readonly count: number,
    private readonly fps: number,
  ) {}

  close(): void {
    this.isOpen = false;
    // One of them may still be showing.
    setTimeout(() => this.frames.value.forEach((url) => URL.revokeObjectURL(url)), 10_000);
  }

  want(frame: number, isPlaying: boolean): void {
    [this.wanted, this.isPlaying] = [frame, isPlaying];
    if (!this.isFetching) void this.fetchAll();
  }

  /** It, or the nearest before it within a second. */
  nearest(frame: number): [frame: number, url: string] | undefined {
    for (let own = frame; own > frame - this.fps; --own) {
      const url = this.frames.value.get(own);
      if (url) return [own, url];
    }
    return undefined;
  }

  private async fetchAll(): Promise<void> {
    this.isFetching = true;
    try {
      for (let lag = 0; this.isOpen;) {
        const first = this.wanted + (this.isPlaying ? lag : 0);
        const ahead = Array.from({length: Math.min(kAheadFrames, this.count)}, (_, n) => (first + n) % this.count);
        const frame = ahead.find((one) => !this.frames.value.has(one));
        if (frame === undefined) break;
        const began = performance.now();
        this.keep(frame, (await picture("frame", {...this.of, frame})).url);
        lag = Math.floor(((performance.now() - began) * this.fps) / 1000);
      }
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "offline")) this.fault.value = messageOf(error);
    }
    this.isFetching = false;
  }

  private keep(frame: number, url: string): void {
    const frames = new Map(this.frames.value).set(frame, url);
    const [oldest] = frames;
    if (oldest && frames.size > kMostKept && frames.delete(oldest[0])) URL.revokeObjectURL(oldest[1]);
    this.frames.value = frames;
    this.fault.value = "";
  }
}
