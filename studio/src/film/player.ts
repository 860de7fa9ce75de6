// The playhead, and the sound that runs with it.
import {signal} from "@preact/signals";
import {fetchFile} from "../api/client";
import {notify} from "../ui/toasts";
import type {Film, Track} from "./model";

export class Player {
  readonly frame = signal(0);
  readonly isPlaying = signal(false);
  readonly sounds = signal(new Map<string, AudioBuffer>());
  private readonly asked = new Set<string>();
  private film?: Film;
  private speaker?: AudioContext;

  open(film: Film): void {
    this.film = film;
    this.frame.value = Math.min(this.frame.peek(), film.frames - 1);
    for (const {file} of film.tracks) {
      if (!this.asked.has(file))
        this.load(file).catch(() =>
          notify({kind: "warning", text: `This browser cannot play ${file}. A render still has it.`}),
        );
      this.asked.add(file);
    }
  }

  seek(frame: number): void {
    this.pause();
    this.frame.value = Math.min(Math.max(Math.round(frame), 0), (this.film?.frames ?? 1) - 1);
  }

  pause(): void {
    this.isPlaying.value = false;
    void this.speaker?.close();
    this.speaker = undefined;
  }

  /** It goes round until it is paused. */
  play(): void {
    const film = this.film;
    if (!film) return;
    this.pause();
    const speaker = (this.speaker = new AudioContext());
    const fromS = this.frame.value / film.fps;
    const began = performance.now();
    for (const track of film.tracks) this.start(track, fromS, speaker);
    this.isPlaying.value = true;
    const tick = (): void => {
      if (this.speaker !== speaker) return;
      // The sound's clock leads, where there is one.
      const sinceS =
        film.tracks.length > 0 && speaker.currentTime > 0 ? speaker.currentTime : (performance.now() - began) / 1000;
      const frame = Math.floor((fromS + sinceS) * film.fps + 1e-6);
      this.frame.value = frame < film.frames ? frame : 0;
      if (frame < film.frames) requestAnimationFrame(tick);
      else this.play();
    };
    requestAnimationFrame(tick);
  }

  private async load(file: string): Promise<void> {
    const sound = await new OfflineAudioContext(2, 1, 48_000).decodeAudioData(
      await (await fetchFile(file)).arrayBuffer(),
    );
    this.sounds.value = new Map(this.sounds.value).set(file, sound);
  }

  private start(track: Track, fromS: number, speaker: AudioContext): void {
    const buffer = this.sounds.value.get(track.file);
    const intoS = Math.max(fromS - track.atS, 0);
    const seconds = Math.min(track.seconds, (buffer?.duration ?? 0) - track.skipS);
    if (intoS >= seconds) return;
    const waitS = Math.max(track.atS - fromS, 0);
    const gainAt = (ownS: number): number =>
      10 ** (track.gainDb / 20) *
      Math.min(1, track.fadeInS ? ownS / track.fadeInS : 1, track.fadeOutS ? (seconds - ownS) / track.fadeOutS : 1);
    const fader = new GainNode(speaker);
    fader.gain.setValueAtTime(gainAt(intoS), waitS);
    for (const ownS of [track.fadeInS, seconds - track.fadeOutS, seconds].filter(
      (one) => one > intoS && one <= seconds,
    ))
      fader.gain.linearRampToValueAtTime(gainAt(ownS), waitS + ownS - intoS);
    const source = new AudioBufferSourceNode(speaker, {buffer});
    source.connect(fader).connect(speaker.destination);
    source.start(waitS, track.skipS + intoS, seconds - intoS);
  }
}
