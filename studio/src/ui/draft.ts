// Edits that are not saved yet. They survive a reload, and have an undo of their own.
import {useState} from "preact/hooks";
import {useKeys} from "./keys";

export interface Draft<Value> {
  /** Absent when there are no edits. */
  value?: Value;
  /** There are edits, but of a file that has changed since. */
  isStale: boolean;
  set: (value: Value | undefined) => void;
}

interface Kept<Value> {
  base: string;
  value: Value;
}

/** `base` stands for what is saved, and is absent while that is not known. */
export function useDraft<Value>(name: string, base: string | undefined): Draft<Value> {
  const key = `backlot ${name}`;
  const [steps, setSteps] = useState(() => ({
    all: [JSON.parse(localStorage.getItem(key) ?? "null") as Kept<Value> | null],
    at: 0,
  }));
  const go = (all: typeof steps.all, at: number): void => {
    if (all[at]) localStorage.setItem(key, JSON.stringify(all[at]));
    else localStorage.removeItem(key);
    setSteps({all, at});
  };
  useKeys({
    "ctrl+z": steps.at > 0 && (() => go(steps.all, steps.at - 1)),
    "ctrl+shift+z": steps.at + 1 < steps.all.length && (() => go(steps.all, steps.at + 1)),
  });
  const kept = steps.all[steps.at];
  return {
    value: kept?.value,
    isStale: !!kept && base !== undefined && kept.base !== base,
    set: (value) =>
      value === undefined
        ? go([null], 0)
        : go([...steps.all.slice(0, steps.at + 1), {base: kept?.base ?? base ?? "", value}], steps.at + 1),
  };
}
