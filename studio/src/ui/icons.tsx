import type {JSX} from "preact";

const kPaths = {
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H6",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H10",
  clock: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3l2 2",
  keys: "M2 4h12v8H2zM5 9.5h6M4.5 6.5h.1M7 6.5h.1M9.3 6.5h.1M11.5 6.5h.1",
  move: "M8 2v12M2 8h12M6 4l2-2 2 2M6 12l2 2 2-2M4 6L2 8l2 2M12 6l2 2-2 2",
  turn: "M13 8a5 5 0 11-1.8-3.8M11.5 1.5v3h-3",
  scale: "M3 8v5h5V8zM8 8l5-5M9.5 3H13v3.5",
  magnet: "M3 3v5a5 5 0 0010 0V3h-3v5a2 2 0 01-4 0V3zM3 5.5h3M10 5.5h3",
  copy: "M6 6h7v7H6zM10 4V3H3v7h1",
  bin: "M3 4.5h10M6.5 4.5V3h3v1.5M4.5 4.5L5 13h6l.5-8.5",
  pin: "M6 2.5h4M6.5 2.5v4L4.5 9.5h7L9.5 6.5v-4M8 9.5V14",
  dice: "M3 3h10v10H3zM6 6h.1M10 10h.1M10 6h.1M6 10h.1",
  camera: "M2 5h8v7H2zM10 8l4-2v5l-4-2",
  sun: "M8 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM8 1.5v1.5M8 13v1.5M1.5 8H3M13 8h1.5M3.4 3.4l1 1M11.6 11.6l1 1M3.4 12.6l1-1M11.6 4.4l1-1",
  box: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6",
  film: "M2 3h12v10H2zM5 3v10M11 3v10M2 6.3h3M2 9.7h3M11 6.3h3M11 9.7h3",
  page: "M4 2h6l2.5 2.5V14H4zM6 7h4.5M6 9.5h4.5M6 12h3",
  out: "M8 10V2.5M5 5.5l3-3 3 3M3 9v4h10V9",
  in: "M8 2.5V10M5 7l3 3 3-3M3 10v3h10v-3",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3v10M10.5 3v10",
  start: "M4 3v10M12 3.5L6.5 8l5.5 4.5z",
  key: "M8 3l5 5-5 5-5-5z",
  ramp: "M2 12c6 0 6-8 12-8",
  flag: "M4 14V2.5h8l-2 3 2 3H4",
  spark: "M8 2l1.5 4.5L14 8l-4.5 1.5L8 14l-1.5-4.5L2 8l4.5-1.5z",
  warn: "M8 2.5L14 13H2zM8 6.5v3M8 11.3v.1",
};

export type IconName = keyof typeof kPaths;

export function Icon({name}: {name: IconName}): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={kPaths[name]} />
    </svg>
  );
}
