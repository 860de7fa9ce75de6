// The time of day, as a dial with noon at the top.
import type {JSX} from "preact";
import {drag} from "../ui/drag";
import {type FieldProps, usePending} from "../ui/fields";

const placeOf = (hour: number, radius: number): [number, number] => [
  -radius * Math.sin((hour * Math.PI) / 12),
  radius * Math.cos((hour * Math.PI) / 12),
];

export function Dial(props: FieldProps<number>): JSX.Element {
  const [hour, hold, finish] = usePending(props);
  const minutes = Math.round(60 * hour);
  const time = `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  const onPointerDown = (press: PointerEvent): void => {
    const dial = press.currentTarget as HTMLElement;
    const {left, top, width} = dial.getBoundingClientRect();
    const hourAt = (event: PointerEvent): number =>
      (Math.round((48 * Math.atan2(left + width / 2 - event.clientX, event.clientY - top - width / 2)) / Math.PI) / 4 +
        24) %
      24;
    if (!dial.matches(":disabled"))
      drag(press, {
        move: (_, event) => hold(hourAt(event)),
        end: (_, event) => finish(hourAt(event)),
        click: (event) => finish(hourAt(event)),
      });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = {ArrowRight: 0.5, ArrowUp: 0.5, ArrowLeft: -0.5, ArrowDown: -0.5}[event.key];
    if (step) finish((hour + step + 24) % 24);
  };
  const [x, y] = placeOf(hour, 44);
  return (
    <button
      type="button"
      class="dial"
      role="slider"
      aria-label={props.label}
      aria-valuemin={0}
      aria-valuemax={24}
      aria-valuenow={hour}
      aria-valuetext={time}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    >
      <svg viewBox="-54 -54 108 108">
        <circle r="35" class="face" />
        {[0, 6, 12, 18].map((mark) => (
          <text class="mark" x={placeOf(mark, 27)[0]} y={placeOf(mark, 27)[1]}>
            {mark}
          </text>
        ))}
        <text>{time}</text>
        <circle cx={x} cy={y} r="7" class={hour >= 6 && hour < 19.5 ? "sun" : "moon"} />
      </svg>
    </button>
  );
}
