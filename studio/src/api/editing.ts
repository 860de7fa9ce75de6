// Changes, made in the order that they were asked for, with whatever went amiss shown.
import {useMemo} from "preact/hooks";
import {notify} from "../ui/toasts";
import {call, Refusal} from "./client";
import {messageOf} from "./loading";
import type {Envelope} from "./types";

/** Gives nothing when it was refused. */
export async function attempt<Data>(work: Promise<Envelope<Data>>): Promise<Data | undefined> {
  const kMostWarnings = 3;
  try {
    const {data, warnings = []} = await work;
    const lines = warnings.slice(0, kMostWarnings).map((one) => one.message);
    if (warnings.length > kMostWarnings) lines.push(`and ${warnings.length - kMostWarnings} more`);
    if (lines.length > 0) notify({kind: "warning", text: lines.join("\n")});
    return data;
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "cancelled")) notify({kind: "fault", text: messageOf(error)});
    return undefined;
  }
}

let last: Promise<unknown> = Promise.resolve();

export function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
  const next = last.then(work);
  last = next.catch(() => undefined);
  return next;
}

export const change = <Data>(tool: string, args: object): Promise<Data | undefined> =>
  attempt(inTurn(() => call<Data>(tool, args)));

export type Edit = <Data = object>(tool: string, args: object) => Promise<Data | undefined>;

/** Edits of the document that `names` gives, each guarded by the hash that was last shown or written. */
export function useEdit(names: Record<string, string | undefined>, shown: {hash: string} | undefined): Edit {
  const guard = useMemo<{hash?: string; of?: object}>(() => ({}), []);
  if (guard.of !== shown) Object.assign(guard, {hash: shown?.hash, of: shown});
  return <Data>(tool: string, args: object) =>
    attempt(
      inTurn(async () => {
        const answer = await call<Data & {hash: string}>(tool, {...names, hash: guard.hash, ...args});
        guard.hash = answer.data.hash;
        return answer;
      }),
    );
}
