// The timeline: a ruler to scrub, shots, cues, sound, and the lanes of the camera and the selection.
import type {JSX} from "preact";
import {useEffect, useMemo, useRef, useState} from "preact/hooks";
import {drag} from "../ui/drag";
import {useKeys} from "../ui/keys";
import {wordsOf} from "../ui/words";
import {type Animate, LaneRows} from "./lanes";
import {type Marking, MarkView} from "./marks";
import {beatsOf, type Film, type Lanes, type Stretch} from "./model";
import type {Player} from "./player";
import type {Reel} from "./reel";
import {Sheet} from "./sheet";
import {Waveform} from "./waveform";

function Ruler({sheet}: {sheet: Sheet}): JSX.Element {
  const stepS = [0.25, 0.5, 1, 2, 5, 10, 30, 60, 300, 600].find((one) => one / sheet.secondsAPixel > 56) ?? 1800;
  const first = Math.ceil(sheet.shown.atS / stepS);
  const times = Array.from({length: Math.floor(sheet.shown.untilS / stepS) - first + 1}, (_, i) => (first + i) * stepS);
  const textOf = (timeS: number): string =>
    timeS < 60 ? `${timeS} s` : `${Math.floor(timeS / 60)}:${timeS % 60 < 10 ? "0" : ""}${timeS % 60}`;
  return (
    <>
      {times.map((atS) => (
        <span class="tick" style={sheet.placeOf({atS})}>
          {textOf(atS)}
        </span>
      ))}
    </>
  );
}

function Beats({sheet}: {sheet: Sheet}): JSX.Element {
  const all = beatsOf(sheet.film, sheet.shown);
  const every = Math.ceil((40 * all.filter((one) => one.beat === 1).length) / sheet.widthPx);
  const shown = all.filter(({bar, beat}) => all.length < sheet.widthPx / 6 || (beat === 1 && (bar - 1) % every === 0));
  return (
    <>
      {shown.map((one) => (
        <span class={one.beat === 1 ? "tick" : "tick minor"} style={sheet.placeOf(one)}>
          {one.beat === 1 && one.bar}
        </span>
      ))}
    </>
  );
}

/** The frames that the page has, as runs. */
function Drawn({reel, sheet}: {reel: Reel; sheet: Sheet}): JSX.Element {
  const frames = reel.frames.value;
  const sorted = [...frames.keys()].sort((a, b) => a - b);
  const ends = sorted.filter((frame) => !frames.has(frame + 1));
  const runs = sorted
    .filter((frame) => !frames.has(frame - 1))
    .map((first, i) => ({atS: first / sheet.film.fps, untilS: ((ends[i] ?? first) + 1) / sheet.film.fps}));
  return (
    <>
      {runs.map((run) => (
        <i class="drawn" style={sheet.placeOf(run)} />
      ))}
    </>
  );
}

function Playhead({player, sheet}: {player: Player; sheet: Sheet}): JSX.Element | null {
  const atS = player.frame.value / sheet.film.fps;
  return sheet.shows({atS}) ? <i class="playhead" style={{"--x": `${sheet.xOf(atS)}px`}} /> : null;
}

interface Props extends Omit<Marking, "sheet"> {
  film: Film;
  lanes: Lanes[];
  player: Player;
  reel: Reel;
  animate: Animate;
}

export function Timeline({film, lanes, player, reel, animate, ...rest}: Props): JSX.Element {
  const ruler = useRef<HTMLDivElement>(null);
  const [widthPx, setWidth] = useState(1000);
  const [zoomed, setZoomed] = useState<Stretch>();
  const sheet = useMemo(
    () => new Sheet(film, zoomed ?? {atS: 0, untilS: film.seconds}, widthPx),
    [film, zoomed, widthPx],
  );
  const marking = {...rest, sheet};
  useEffect(() => {
    const watcher = new ResizeObserver(() => setWidth(ruler.current?.clientWidth || 1));
    if (ruler.current) watcher.observe(ruler.current);
    return () => watcher.disconnect();
  }, []);
  useKeys({home: () => setZoomed(undefined)});

  const timeAt = ({clientX}: MouseEvent): number =>
    sheet.shown.atS + (clientX - (ruler.current?.getBoundingClientRect().left ?? 0)) * sheet.secondsAPixel;
  const scrub = (press: PointerEvent): void => {
    if (press.button !== 0 || timeAt(press) < sheet.shown.atS) return;
    player.seek(timeAt(press) * film.fps);
    drag(press, {move: (_, event) => player.seek(timeAt(event) * film.fps)});
  };
  const onWheel = (event: WheelEvent): void => {
    const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    if (!event.ctrlKey && !sideways) return;
    event.preventDefault();
    const old = sheet.shown.untilS - sheet.shown.atS;
    const seconds = event.ctrlKey ? Math.min(Math.max(old * Math.exp(event.deltaY / 400), 0.5), film.seconds) : old;
    const wanted = timeAt(event) - ((timeAt(event) - sheet.shown.atS) * seconds) / old + sideways * sheet.secondsAPixel;
    const atS = Math.min(Math.max(wanted, 0), film.seconds - seconds);
    setZoomed({atS, untilS: atS + seconds});
  };
  const shots = film.scenes.flatMap((scene, i) =>
    scene.shots
      .filter((shot) => sheet.shows(shot))
      .map((shot) => (
        <span
          class={i % 2 ? "block other" : "block"}
          style={sheet.placeOf(shot)}
          title={`${scene.name || scene.id}: ${shot.id}`}
        >
          {wordsOf(shot.id)}
        </span>
      )),
  );

  return (
    <div class="sheet" onPointerDown={scrub} onWheel={onWheel}>
      <div class="lane ruler">
        <span />
        <div ref={ruler} role="group" aria-label="Ruler">
          <Ruler sheet={sheet} />
          <Drawn reel={reel} sheet={sheet} />
        </div>
      </div>
      <div class="rows">
        <div class="lane">
          <span>Shots</span>
          <div>{shots}</div>
        </div>
        <div class="lane">
          <span>Cues</span>
          <div>
            {film.cues.map((cue) => (
              <MarkView
                {...marking}
                mark={cue}
                all={film.cues}
                clock={{atS: 0, untilS: film.seconds}}
                label={`cue ${cue.id}`}
              >
                <span>{cue.label || cue.id}</span>
              </MarkView>
            ))}
          </div>
        </div>
        {film.tempos.length > 0 && (
          <div class="lane">
            <span>Bars</span>
            <div>
              <Beats sheet={sheet} />
            </div>
          </div>
        )}
        {film.tracks.map((track) => {
          const sound = player.sounds.value.get(track.file);
          return (
            <div class="lane tall">
              <span>
                <span>{track.file.split("/").at(-1)}</span>
              </span>
              <div>{sound && <Waveform track={track} sound={sound} sheet={sheet} />}</div>
            </div>
          );
        })}
        {lanes.map((one) => (
          <LaneRows key={one.target} {...marking} lanes={one} animate={animate} />
        ))}
      </div>
      <Playhead player={player} sheet={sheet} />
    </div>
  );
}
