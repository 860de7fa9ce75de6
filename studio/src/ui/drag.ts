// Follows the pointer from a press until it is let go.

/** Each is told how far the pointer is from where it was pressed. A press that barely moves is a click. */
export interface Dragging {
  move?: (x: number, event: PointerEvent) => void;
  end?: (x: number, event: PointerEvent) => void;
  click?: (event: PointerEvent) => void;
}

export function drag(press: PointerEvent, on: Dragging): void {
  const over = new AbortController();
  let hasMoved = false;
  const onMove = (event: PointerEvent): void => {
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 3;
    if (hasMoved) on.move?.(event.clientX - press.clientX, event);
  };
  const onUp = (event: PointerEvent): void => {
    over.abort();
    if (hasMoved) on.end?.(event.clientX - press.clientX, event);
    else on.click?.(event);
  };
  addEventListener("pointermove", onMove, over);
  addEventListener("pointerup", onUp, over);
}
