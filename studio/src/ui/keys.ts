// Keyboard shortcuts. The screen that took its keys last has the first say.
import {useLayoutEffect, useRef} from "preact/hooks";

/** By names such as "g", "shift+d" and "ctrl+z". One that is absent or false is left to others. */
export type Keys = Record<string, (() => unknown) | false | undefined>;

const takers: {current: Keys}[] = [];

function nameOf(event: KeyboardEvent): string {
  const key =
    event.code.match(/^(?:Numpad|Digit)(\d)$/)?.[1] ?? (event.code === "NumpadDecimal" ? "." : event.key.toLowerCase());
  const isShifted = event.shiftKey && key !== "?";
  return `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.altKey ? "alt+" : ""}${isShifted ? "shift+" : ""}${key}`;
}

addEventListener("keydown", (event) => {
  const name = nameOf(event);
  const target = event.target as HTMLElement;
  const isTyping = target.matches("input:not([type=range], [type=color]), textarea, select");
  const isSliding = target.matches("[type=range], [role=slider]") && name.startsWith("arrow");
  if (document.querySelector("dialog[open]") || isSliding || (isTyping && name !== "ctrl+s")) return;
  const actionFor = (): Keys[string] => takers.findLast((keys) => keys.current[name])?.current[name];
  if (!actionFor()) return;
  event.preventDefault();
  if (!isTyping) return void (actionFor() || undefined)?.();
  // What was being typed is taken in first.
  target.blur();
  setTimeout(() => (actionFor() || undefined)?.());
});

export function useKeys(keys: Keys, isLastResort = false): void {
  const own = useRef(keys);
  own.current = keys;
  useLayoutEffect(() => {
    takers.splice(isLastResort ? 0 : takers.length, 0, own);
    return () => void takers.splice(takers.indexOf(own), 1);
  }, []);
}
