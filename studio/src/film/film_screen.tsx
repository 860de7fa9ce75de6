// The film editor.
import type {JSX} from "preact";
import {useEffect, useLayoutEffect, useMemo, useState} from "preact/hooks";
import {read} from "../api/client";
import {useEdit} from "../api/editing";
import {useLoad, useProject} from "../api/loading";
import type {Operation} from "../api/types";
import {Differences, useDifferences} from "../shell/proposals";
import {isLocked, linkTo, type Route} from "../shell/route";
import {Section, Tabs, Waiting} from "../ui/controls";
import {drag} from "../ui/drag";
import {rounded, SelectRow} from "../ui/fields";
import {useKeys} from "../ui/keys";
import {idFrom} from "../ui/words";
import {Channels, MarkFields} from "./inspector";
import type {Animate} from "./lanes";
import {forTheTimeline, isLighting, LightingFields} from "./lighting";
import {removalOf} from "./marks";
import {type Film, holding, type Lanes, type Mark} from "./model";
import {Player} from "./player";
import {Reel} from "./reel";
import {Timeline} from "./timeline";
import {Transport} from "./transport";
import {Viewer} from "./viewer";

const kTabs = ["Selection", "Camera", "View", "Lighting"] as const;
const kNothing = "nothing";

/** The playhead's time where it rests, and the start of its shot while it plays. */
function useSettledTime(player: Player, film: Film): number {
  const [timeS, setTime] = useState(0);
  useEffect(() => {
    const settle = (): void => {
      const nowS = player.frame.peek() / film.fps;
      setTime(player.isPlaying.peek() ? (holding(holding(film.scenes, nowS)?.shots ?? [], nowS)?.atS ?? 0) : nowS);
    };
    const disposers = [player.frame.subscribe(settle), player.isPlaying.subscribe(settle)];
    return () => disposers.forEach((dispose) => dispose());
  }, [film]);
  return timeS;
}

function Editor({
  name,
  proposal,
  film,
  of,
  onTimeline,
}: Route & {film: Film; of: object; onTimeline: (id: string) => void}): JSX.Element {
  const player = useMemo(() => new Player(), []);
  const [tab, setTab] = useState<(typeof kTabs)[number]>("Camera");
  const [picked, setPicked] = useState<{target: string; scene?: string}>();
  const [pointer, setPointer] = useState<string>();
  const [drafted, setDrafted] = useState<string>();
  const [heightPx, setHeight] = useState<number>();
  const [isFullSize, setFullSize] = useState(false);
  const differences = useDifferences(proposal).value;
  const edit = useEdit({film: name}, film);
  const timeline = film.timelines.length > 0 ? film.timeline : undefined;
  const style = drafted ?? film.style;
  const size = isFullSize ? `${film.width}x${film.height}` : undefined;
  const sets = useProject()
    .value?.sets.map((one) => one.hash)
    .join();
  const reel = useMemo(
    () => new Reel({...of, style, size}, film.frames, film.fps),
    [JSON.stringify(of), style, size, film.hash, sets],
  );
  useEffect(() => () => reel.close(), [reel]);
  useLayoutEffect(() => player.open(film), [film]);
  useEffect(() => () => player.pause(), []);

  const timeS = useSettledTime(player, film);
  const scene = holding(film.scenes, timeS);
  const chosen = picked?.scene === scene?.id ? picked?.target : undefined;
  const targets = [...(chosen ? [chosen] : []), tab === "Selection" ? "camera" : tab.toLowerCase()];
  const lanes =
    useLoad(async () => {
      const each = await Promise.allSettled(
        targets.map(async (target) => ({
          ...(await read<Lanes>("read_film", {...of, target, time: timeS, curves: true})),
          target,
        })),
      );
      return each.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
    }, [of, targets, timeS]).value ?? [];

  const choose = (target: string | undefined): void => (
    setPicked(target ? {target, scene: scene?.id} : undefined),
    setPointer(undefined),
    setTab(target ? "Selection" : "Camera")
  );
  const animate: Animate = (target, channel, args) =>
    edit("animate_film", {timeline, target, channel, time: player.frame.peek() / film.fps, ...args});
  const onPatch = (patch: Operation[], why: string): Promise<unknown> =>
    edit("revise_film", {patch, why: `${why} in ${name}`});
  const rows: Mark[][] = [film.cues, ...lanes.flatMap((one) => one.lanes.flatMap((lane) => [lane.keys, lane.moves]))];
  const row = rows.find((marks) => marks.some((one) => one.pointer === pointer)) ?? [];
  const mark = row.find((one) => one.pointer === pointer);
  const remove = async (): Promise<unknown> =>
    mark && (await onPatch(removalOf(mark, row), "Deleted a mark")) && setPointer(undefined);
  const addCue = async (): Promise<void> => {
    const own = film.cues.filter((cue) => cue.pointer.startsWith("/cues/")).length;
    const cue = {
      id: idFrom(
        "cue",
        film.cues.map((one) => one.id),
      ),
      at: rounded(player.frame.peek() / film.fps),
    };
    if (
      await onPatch(
        [own > 0 ? {op: "add", path: "/cues/-", value: cue} : {op: "add", path: "/cues", value: [cue]}],
        "Added a cue",
      )
    )
      setPointer(`/cues/${own}`);
  };
  const jump = (way: number): void => {
    const frames = rows
      .flat()
      .map((one) => Math.round(one.atS * film.fps))
      .filter((frame) => way * (frame - player.frame.value) > 0);
    if (frames.length > 0) player.seek(way > 0 ? Math.min(...frames) : Math.max(...frames));
  };
  const canEdit = !isLocked.value;
  useKeys({
    x: canEdit && remove,
    delete: canEdit && remove,
    m: canEdit && addCue,
    i: canEdit && !!chosen && (() => animate(chosen, "at", {as: "key"})),
    arrowup: () => jump(1),
    arrowdown: () => jump(-1),
    escape: () => choose(undefined),
  });

  const inspected = lanes.find((one) => one.target === (tab === "Selection" ? chosen : tab.toLowerCase()));
  const fields = inspected && {lanes: inspected, timeS, animate, onPatch};
  return (
    <main class="film">
      <Viewer
        film={film}
        of={of}
        reel={reel}
        player={player}
        chosen={chosen}
        onChoose={choose}
        onMove={(channel, by) => animate(chosen ?? "", channel, {by})}
      />
      <aside class="side right wide">
        <Tabs names={kTabs} chosen={tab} onChoose={setTab} />
        <div class="scroll">
          {proposal && (
            <Section title="What it would change">
              <Differences list={differences ?? []} />
            </Section>
          )}
          {tab === "Selection" && (
            <div class="roomy">
              <SelectRow
                label="Chosen"
                value={chosen ?? kNothing}
                options={[kNothing, ...(scene?.nodes ?? [])]}
                onChange={(target) => (choose(target === kNothing ? undefined : target), setTab("Selection"))}
              />
              {!chosen && <p class="hint">Click a thing, a light or one copy in the picture.</p>}
            </div>
          )}
          <fieldset disabled={!canEdit}>
            {mark && <MarkFields key={mark.pointer} mark={mark} onPatch={onPatch} onRemove={remove} />}
            {fields &&
              (isLighting(fields.lanes) ? (
                <LightingFields {...fields} film={name} proposal={proposal} set={scene?.set} />
              ) : (
                <Channels {...fields} />
              ))}
          </fieldset>
          {scene?.set && (
            <p class="buttons roomy">
              <a class="button" href={linkTo("set", scene.set)}>
                Open this scene's set
              </a>
            </p>
          )}
        </div>
      </aside>
      <section class="timeline" aria-label="Timeline" style={{height: heightPx && `${heightPx}px`}}>
        <hr onPointerDown={(press) => drag(press, {move: (_, event) => setHeight(innerHeight - event.clientY)})} />
        <Transport
          film={film}
          name={name}
          style={style}
          size={size}
          onFullSize={setFullSize}
          player={player}
          onStyle={setDrafted}
          onTimeline={onTimeline}
          onCue={addCue}
          onFold={() => edit("fold_overrides", {timeline})}
        />
        <Timeline
          film={film}
          lanes={lanes.map((one) => (isLighting(one) ? forTheTimeline(one) : one))}
          player={player}
          reel={reel}
          animate={animate}
          chosen={pointer}
          onChoose={(one) => setPointer(one.pointer)}
          onPatch={onPatch}
        />
      </section>
    </main>
  );
}

export function FilmScreen(route: Route): JSX.Element {
  const [timeline, setTimeline] = useState<string>();
  const of = {film: route.name, timeline, proposal: route.proposal};
  const {value: film, fault} = useLoad(() => read<Film>("read_film", of), [of]);
  return film && !fault ? (
    <Editor {...route} film={film} of={of} onTimeline={setTimeline} />
  ) : (
    <Waiting what="The film" fault={fault} />
  );
}
