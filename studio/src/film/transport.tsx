// Playing, and rendering.
import type {JSX} from "preact";
import {attempt} from "../api/editing";
import {useLibrary} from "../api/loading";
import {runJob} from "../api/news";
import {isLocked} from "../shell/route";
import {Button} from "../ui/controls";
import {offer} from "../ui/download";
import {Select} from "../ui/fields";
import {useKeys} from "../ui/keys";
import {counted} from "../ui/words";
import {type Film, timecodeOf} from "./model";
import type {Player} from "./player";

interface Props {
  film: Film;
  name: string;
  style: string;
  /** Absent for half of the timeline's. */
  size?: string;
  player: Player;
  onFullSize: (isFullSize: boolean) => void;
  onStyle: (style: string) => void;
  onTimeline: (id: string) => void;
  onCue: () => unknown;
  onFold: () => unknown;
}

function Timecode({player, film}: Props): JSX.Element {
  return (
    <output aria-label="Time">
      {timecodeOf(player.frame.value, film.fps)}{" "}
      <small>
        {player.frame.value} of {film.frames}
      </small>
    </output>
  );
}

export function Transport(props: Props): JSX.Element {
  const {film, name, style, size, player} = props;
  const styles = useLibrary().value?.styles ?? [];
  const toggle = (): void => (player.isPlaying.value ? player.pause() : player.play());
  const step = (by: number) => (): void => player.seek(player.frame.value + by);
  useKeys({
    " ": toggle,
    arrowleft: step(-1),
    arrowright: step(1),
    "shift+arrowleft": step(-film.frames),
    "shift+arrowright": step(film.frames),
  });
  const render = async (args: object): Promise<void> => {
    const done = await attempt(
      runJob<{video: string}>("render_film", {
        film: name,
        timeline: film.timelines.length > 1 ? film.timeline : undefined,
        ...args,
      }),
    );
    if (done) offer(done.video);
  };
  return (
    <header class="toolbar transport">
      <Button icon="start" label="To the start" isBare onClick={() => player.seek(0)} />
      <Button
        icon={player.isPlaying.value ? "pause" : "play"}
        label={player.isPlaying.value ? "Pause" : "Play"}
        keys="Space"
        isBare
        onClick={toggle}
      />
      <Timecode {...props} />
      {film.timelines.length > 1 && (
        <Select label="Timeline" value={film.timeline} options={film.timelines} onChange={props.onTimeline} />
      )}
      <Select label="Drafted as" value={style} options={styles} onChange={props.onStyle} />
      <Select
        label="Draft size"
        value={size ? "full size" : "half size"}
        options={["half size", "full size"]}
        onChange={(one) => props.onFullSize(one === "full size")}
      />
      <fieldset disabled={isLocked.value}>
        {film.overrides > 0 && (
          <Button label={`Fold in ${counted(film.overrides, "override")}`} onClick={props.onFold} />
        )}
        <Button icon="flag" label="Add a cue" keys="M" onClick={props.onCue} />
        <Button label="Render a draft" onClick={() => render({style, size})} />
        <Button label="Render the master" isMain onClick={() => render({master: true})} />
      </fieldset>
    </header>
  );
}
