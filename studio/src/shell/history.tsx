// Undo, redo, and the list of what has been done.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {call, Refusal} from "../api/client";
import {change, inTurn} from "../api/editing";
import {messageOf} from "../api/loading";
import {Blank, Button, Dialog} from "../ui/controls";
import {useKeys} from "../ui/keys";
import {notify} from "../ui/toasts";
import {isLocked} from "./route";

export interface Entry {
  id: number;
  label: string;
  by: string;
  at: string;
  files: string[];
  isStale?: boolean;
}

export interface History {
  done: Entry[];
  undone: Entry[];
  proposals: Entry[];
}

async function step(tool: "undo" | "redo"): Promise<boolean> {
  try {
    notify({kind: "done", text: (await inTurn(() => call(tool))).summary ?? ""});
    return true;
  } catch (error) {
    const code = error instanceof Refusal ? error.code : "";
    if (tool === "undo" && code === "change.stale") {
      const action = {label: "Undo that edit", run: () => void change("undo", {outside: true})};
      notify({kind: "warning", text: "Another program has edited the file since.", action});
    } else {
      notify({kind: code === "history.empty" ? "done" : "fault", text: messageOf(error)});
    }
    return false;
  }
}

async function steps(tool: "undo" | "redo", count: number): Promise<void> {
  while (count-- > 0 && (await step(tool)));
}

function EntryLine({entry, state, onClick}: {entry: Entry; state: string; onClick: () => unknown}): JSX.Element {
  const time = new Date(entry.at).toLocaleString(undefined, {dateStyle: "short", timeStyle: "short"});
  return (
    <button
      type="button"
      class={`line ${state}`}
      aria-current={state === "last"}
      disabled={isLocked.value}
      onClick={onClick}
    >
      <span>{entry.label}</span>
      <small>
        {entry.by} · {time}
      </small>
    </button>
  );
}

export function HistoryButtons({history: {done, undone}}: {history: History}): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const undo = !isLocked.value && (() => step("undo"));
  const redo = !isLocked.value && (() => step("redo"));
  useKeys({"ctrl+z": undo, "ctrl+shift+z": redo, "ctrl+y": redo}, true);
  return (
    <>
      <Button icon="undo" label="Undo" keys="Ctrl+Z" isBare isOff={!undo || !done[0]} onClick={() => step("undo")} />
      <Button
        icon="redo"
        label="Redo"
        keys="Ctrl+Shift+Z"
        isBare
        isOff={!redo || !undone[0]}
        onClick={() => step("redo")}
      />
      <Button icon="clock" label="History" isBare onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="History" onClose={() => setOpen(false)}>
          <div class="history">
            {undone
              .map((entry, i) => <EntryLine entry={entry} state="undone" onClick={() => steps("redo", i + 1)} />)
              .reverse()}
            {done.map((entry, i) => (
              <EntryLine entry={entry} state={i === 0 ? "last" : ""} onClick={() => steps("undo", i)} />
            ))}
          </div>
          {done.length + undone.length === 0 && (
            <Blank icon="clock" title="Nothing has been changed yet">
              Changes from Studio, the command line and agents are all listed here.
            </Blank>
          )}
        </Dialog>
      )}
    </>
  );
}
