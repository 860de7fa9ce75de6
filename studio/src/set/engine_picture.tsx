// The engine's own picture, which takes the viewport's place and refines while the camera rests.
import type {JSX} from "preact";
import {useLayoutEffect, useRef, useState} from "preact/hooks";
import {picture, Refusal, stop} from "../api/client";
import {messageOf} from "../api/loading";
import type {Stage} from "../three/stage";

const kRestMs = 120;
const kPasses = [{pixels: 50_000, draft: true}, {pixels: 280_000, samples: 4}, {pixels: 1_400_000}];

interface Props {
  stage: Stage;
  /** The view's arguments, but for its size and those that `camera` gives. */
  of: object;
  camera: () => object;
  /** It starts again when this or `of` changes. */
  version: string;
}

export function EnginePicture({stage: {viewport, handle}, of, camera, version}: Props): JSX.Element {
  const image = useRef<HTMLImageElement>(null);
  const [state, setState] = useState<{passes: number; fault?: string}>({passes: 0});
  const isHeld = useRef(false);

  useLayoutEffect(() => {
    let turn = 0;
    let timer = 0;
    let isDrawing = false;
    const show = (url: string): void => {
      const shown = image.current;
      if (shown) URL.revokeObjectURL(shown.src);
      if (shown) Object.assign(shown, {hidden: !url}, url && {src: url});
      viewport.isPictured = !!url;
      viewport.draw();
    };
    const refine = async (own: number): Promise<void> => {
      const {width, height} = viewport.canvas;
      for (const [pass, {pixels, ...quality}] of kPasses.entries()) {
        const share = Math.min(Math.sqrt(pixels / (width * height)), 1);
        const size = `${Math.ceil(share * width)}x${Math.ceil(share * height)}`;
        isDrawing = true;
        const {url} = await picture("picture", {...of, ...quality, ...camera(), size}, "picture");
        await Object.assign(new Image(), {src: url}).decode();
        if (own !== turn) return URL.revokeObjectURL(url);
        isDrawing = false;
        show(url);
        setState({passes: pass + 1});
      }
    };
    const halt = (): void => {
      ++turn;
      clearTimeout(timer);
      if (isDrawing) stop("picture");
      isDrawing = false;
    };
    const onFault = (error: unknown): unknown =>
      (error instanceof Refusal && error.code === "cancelled") || setState({passes: 0, fault: messageOf(error)});
    const begin = (): void => {
      halt();
      setState((last) => (last.passes || last.fault ? {passes: 0} : last));
      if (!isHeld.current) timer = setTimeout(() => refine(turn).catch(onFault), kRestMs);
    };
    const beginAnew = (): void => (show(""), begin());
    const onHeld = (event: {isHeld: boolean}): void => ((isHeld.current = event.isHeld), beginAnew());
    viewport.addEventListener("camera", beginAnew);
    handle.addEventListener("held", onHeld);
    addEventListener("pagehide", halt);
    // The last picture stays until the next comes, since the camera has not moved.
    begin();
    return () => {
      halt();
      viewport.removeEventListener("camera", beginAnew);
      handle.removeEventListener("held", onHeld);
      removeEventListener("pagehide", halt);
    };
  }, [JSON.stringify(of), version]);
  useLayoutEffect(() => () => ((viewport.isPictured = false), viewport.draw()), []);

  return (
    <>
      <img class="picture" ref={image} alt="The engine's picture" hidden />
      {state.fault && (
        <p class="note fault" role="alert">
          {state.fault}
        </p>
      )}
      {!state.fault && state.passes < kPasses.length && (
        <progress class="refining" aria-label="Refining" max={kPasses.length + 0.3} value={state.passes + 0.3} />
      )}
    </>
  );
}
