// A target's channels as rows of the timeline.
import type {JSX} from "preact";
import {isLocked} from "../shell/route";
import {Button} from "../ui/controls";
import {wordsOf} from "../ui/words";
import {type Marking, MarkView, nounOf} from "./marks";
import type {Lane, Lanes} from "./model";

export type Animate = (target: string, channel: string | undefined, args: object) => Promise<unknown>;

/** Each axis, scaled to the row. */
function Curve({lane, lanes, sheet}: Pick<Marking, "sheet"> & {lane: Lane; lanes: Lanes}): JSX.Element {
  const axes = typeof lane.value === "number" ? ([0] as const) : ([0, 1, 2] as const);
  const paths = axes.map((axis) => {
    const values = lane.curve.map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return (
      most - least > 1e-4 && (
        <polyline
          class={axes.length > 1 ? "xyz"[axis] : ""}
          points={values.map((value, i) => `${i},${(most - value) / (most - least)}`).join(" ")}
        />
      )
    );
  });
  return (
    <svg
      class="curve"
      style={sheet.placeOf(lanes)}
      viewBox={`0 -0.2 ${lane.curve.length - 1} 1.4`}
      preserveAspectRatio="none"
    >
      {paths}
    </svg>
  );
}

export function LaneRows({lanes, animate, ...marking}: Marking & {lanes: Lanes; animate: Animate}): JSX.Element {
  const {sheet} = marking;
  const title = wordsOf(lanes.target);
  return (
    <div role="group" aria-label={`${title} lanes`}>
      <div class="lane heading">
        <span>{title}</span>
        <div />
      </div>
      {lanes.lanes.map((lane) => (
        <div class="lane" key={lane.channel}>
          <span>
            <span>{wordsOf(lane.channel)}</span>
            {lane.value !== undefined && !isLocked.value && (
              <>
                <Button
                  icon="ramp"
                  label={`Add a move of ${lane.channel}`}
                  isBare
                  onClick={() => animate(lanes.target, lane.channel, {as: "move"})}
                />
                <Button
                  icon="key"
                  label={`Key ${lane.channel}`}
                  isBare
                  onClick={() => animate(lanes.target, lane.channel, {as: "key"})}
                />
              </>
            )}
          </span>
          <div>
            <div class="clock" style={sheet.placeOf(lanes)}>
              {lane.also.join(", ")}
            </div>
            {lane.curve.length > 1 && <Curve lane={lane} lanes={lanes} sheet={sheet} />}
            {lane.moves.map((mark, i) => (
              <MarkView
                {...marking}
                mark={mark}
                all={lane.moves}
                clock={lanes}
                label={`${nounOf(mark)} ${i + 1} of ${lane.channel}`}
              >
                {mark.label}
              </MarkView>
            ))}
            {lane.keys.map(
              (mark, i) =>
                sheet.shows(mark) && (
                  <MarkView
                    {...marking}
                    mark={mark}
                    all={lane.keys}
                    clock={lanes}
                    label={`${nounOf(mark)} ${i + 1} of ${lane.channel}`}
                  />
                ),
            )}
          </div>
        </div>
      ))}
    </div>
  );
}
