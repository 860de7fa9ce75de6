// A key, a move or a cue on the timeline, to choose and to drag.
import type {ComponentChildren, JSX} from "preact";
import {useState} from "preact/hooks";
import type {JsonObject, Operation} from "../api/types";
import {isLocked} from "../shell/route";
import {drag} from "../ui/drag";
import {rounded} from "../ui/fields";
import {without} from "../ui/object_fields";
import type {Mark, Stretch} from "./model";
import {type Sheet, writtenAs} from "./sheet";

export interface Marking {
  sheet: Sheet;
  chosen?: string;
  onChoose: (mark: Mark) => void;
  onPatch: (patch: Operation[], why: string) => Promise<unknown>;
}

const listOf = (pointer: string): string => pointer.slice(0, pointer.lastIndexOf("/"));
export const nounOf = (mark: Mark): string => listOf(mark.pointer).replace(/.*\/(\w+)s$/, "$1");

/** `all` are the marks of its lane. An empty list of keys is no motion, so the last takes its list with it. */
export function removalOf(mark: Mark, all: Mark[]): Operation[] {
  const isLast = all.filter((one) => listOf(one.pointer) === listOf(mark.pointer)).length === 1;
  return [{op: "remove", path: isLast ? listOf(mark.pointer) : mark.pointer}];
}

/** It keeps its order among `all`, and its times count from the start of `clock`. */
export function MarkView(
  props: Marking & {mark: Mark; all: Mark[]; clock: Stretch; label: string; children?: ComponentChildren},
): JSX.Element {
  const {sheet, mark, clock} = props;
  const noun = nounOf(mark);
  const [dragged, setDragged] = useState<{of: Mark; atS: number; untilS?: number}>();
  const lengthS = (mark.untilS ?? mark.atS) - mark.atS;

  const onPress = (press: PointerEvent, isItsEnd: boolean): void => {
    press.stopPropagation();
    const frameS = 1 / sheet.film.fps;
    const fellows = noun === "cue" ? [mark] : props.all.filter((one) => listOf(one.pointer) === listOf(mark.pointer));
    const [before, after] = [fellows[fellows.indexOf(mark) - 1], fellows[fellows.indexOf(mark) + 1]];
    const limits = isItsEnd
      ? {atS: mark.atS + frameS, untilS: sheet.film.seconds}
      : {atS: before ? before.atS + frameS : clock.atS, untilS: after ? after.atS - frameS : clock.untilS};
    const timeAt = (x: number) =>
      sheet.snapped(mark.atS + (isItsEnd ? lengthS : 0) + x * sheet.secondsAPixel, limits, noun !== "cue");
    const move = (x: number): void =>
      setDragged(
        isItsEnd
          ? {of: mark, atS: mark.atS, untilS: timeAt(x).atS}
          : {of: mark, atS: timeAt(x).atS, untilS: timeAt(x).atS + lengthS},
      );
    const end = async (x: number): Promise<void> => {
      const value: JsonObject = without(mark.written, "until");
      if (!isItsEnd) value.at = writtenAs(timeAt(x), clock.atS);
      if (isItsEnd || mark.written.until) value.seconds = rounded(isItsEnd ? timeAt(x).atS - mark.atS : lengthS);
      if (!(await props.onPatch([{op: "replace", path: mark.pointer, value}], `Moved ${props.label}`)))
        setDragged(undefined);
    };
    props.onChoose(mark);
    if (!isLocked.value) drag(press, {move, end: (x) => void end(x)});
  };

  const shown = dragged?.of === mark ? dragged : mark;
  return (
    <button
      type="button"
      class={`mark ${noun}`}
      aria-label={props.label}
      aria-pressed={props.chosen === mark.pointer}
      style={sheet.placeOf(lengthS > 0 ? shown : {atS: shown.atS})}
      onPointerDown={(event) => onPress(event, false)}
    >
      {props.children}
      {lengthS > 0 && <i onPointerDown={(event) => onPress(event, true)} />}
    </button>
  );
}
