// Small pictures from the engine. Only those on screen are drawn, in reading order.
import type {JSX} from "preact";
import {useEffect, useRef, useState} from "preact/hooks";
import {picture} from "../api/client";
import type {Vec3} from "../api/types";
import {Icon} from "./icons";
import {sizeOf} from "./words";

interface Drawn {
  url?: string;
  sizeM?: Vec3;
}

const drawn = new Map<string, Drawn>();
const waiting = new Map<Element, () => Promise<void>>();
let drawing = 0;

async function drawWhatWaits(): Promise<void> {
  if (drawing >= 2) return;
  ++drawing;
  while (waiting.size > 0) {
    const [tile, draw] = [...waiting].reduce((a, b) =>
      a[0].compareDocumentPosition(b[0]) & Node.DOCUMENT_POSITION_FOLLOWING ? a : b,
    );
    waiting.delete(tile);
    await draw();
  }
  --drawing;
}

/** `of` is {piece}, {set}, {film} or {prop}. It is drawn again when its `version` changes. */
export function Thumbnail({of, version, showsSize}: {of: object; version?: string; showsSize?: boolean}): JSX.Element {
  const key = JSON.stringify([of, version]);
  const self = useRef<HTMLSpanElement>(null);
  const [, redraw] = useState("");
  useEffect(() => {
    const tile = self.current;
    if (drawn.has(key) || !tile) return;
    const draw = async (): Promise<void> => {
      watcher.disconnect();
      drawn.set(key, await picture<Drawn>("thumbnail", of).catch(() => ({})));
      redraw(key);
    };
    const watcher = new IntersectionObserver((sightings) => {
      if (sightings.at(-1)?.isIntersecting) waiting.set(tile, draw);
      else waiting.delete(tile);
      setTimeout(drawWhatWaits);
    });
    watcher.observe(tile);
    return () => (watcher.disconnect(), void waiting.delete(tile));
  }, [key]);
  const own = drawn.get(key);
  return (
    <>
      <span class={own ? "thumbnail" : "thumbnail pending"} ref={self}>
        {own && (own.url ? <img src={own.url} alt="" draggable={false} /> : <Icon name="warn" />)}
      </span>
      {showsSize && <small>{own?.sizeM && sizeOf(own.sizeM)}</small>}
    </>
  );
}
