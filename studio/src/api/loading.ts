// Keeps what a screen shows as fresh as the project.
import {useEffect, useState} from "preact/hooks";
import {read, stamp, view} from "./client";
import type {Library, Project} from "./types";

export interface Loaded<Value> {
  /** The last that was had. It stays while the next is on its way, and if that fails. */
  value?: Value;
  fault?: string;
  isBusy: boolean;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Loads again whenever the project or one of `inputs` changes. */
export function useLoad<Value>(load: () => Promise<Value>, inputs: unknown[] = []): Loaded<Value> {
  const key = JSON.stringify([stamp.value, inputs]);
  const [state, setState] = useState<{value?: Value; fault?: string; key?: string}>({});
  useEffect(() => {
    const began = stamp.peek();
    if (!began) return;
    let isWanted = true;
    const isCurrent = (): boolean => isWanted && stamp.peek() === began;
    load().then(
      (value) => isCurrent() && setState({value, key}),
      (error: unknown) => isCurrent() && setState((last) => ({value: last.value, fault: messageOf(error), key})),
    );
    return () => void (isWanted = false);
  }, [key]);
  return {value: state.value, fault: state.fault, isBusy: state.key !== key};
}

export const useProject = (): Loaded<Project> => useLoad(() => read<Project>("list_project"));

let kept: {key: string; library: Promise<Library>} | undefined;

/** It is large, so it is fetched again only when one of the project's kits, patterns or styles has changed. */
export function useLibrary(): Loaded<Library> {
  return useLoad(async () => {
    const {kits, patterns, styles} = await read<Project>("list_project");
    const key = JSON.stringify([kits, patterns, styles]);
    if (kept?.key !== key) kept = {key, library: view<Library>("library").then(({data}) => data)};
    return kept.library.catch((error: unknown) => {
      kept = undefined;
      throw error;
    });
  });
}
