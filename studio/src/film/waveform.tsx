import type {JSX} from "preact";
import {useMemo} from "preact/hooks";
import type {Track} from "./model";
import type {Sheet} from "./sheet";

/** The loudest sample under each pixel, from at most a few hundred of them. */
function outlineOf(track: Track, sound: AudioBuffer, sheet: Sheet): string {
  const samples = sound.getChannelData(0);
  const span = Math.ceil(sheet.secondsAPixel * sound.sampleRate);
  let path = "";
  for (
    let x = Math.max(Math.ceil(sheet.xOf(track.atS)), 0);
    x < Math.min(sheet.xOf(track.atS + track.seconds), sheet.widthPx);
    ++x
  ) {
    const first = Math.floor((sheet.shown.atS + x * sheet.secondsAPixel - track.atS + track.skipS) * sound.sampleRate);
    let peak = 0;
    for (let i = 0; i < span; i += Math.ceil(span / 300)) peak = Math.max(peak, Math.abs(samples[first + i] ?? 0));
    path += `M${x + 0.5} ${-peak.toFixed(2)}V${peak.toFixed(2)}`;
  }
  return path;
}

export function Waveform({track, sound, sheet}: {track: Track; sound: AudioBuffer; sheet: Sheet}): JSX.Element {
  const path = useMemo(() => outlineOf(track, sound, sheet), [sound, sheet]);
  return (
    <svg
      class="waveform"
      role="img"
      aria-label="Waveform"
      viewBox={`0 -1 ${sheet.widthPx} 2`}
      preserveAspectRatio="none"
    >
      <path d={path} />
    </svg>
  );
}
