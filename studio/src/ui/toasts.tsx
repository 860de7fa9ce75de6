// Brief words in a corner: what went wrong, what was left out, what is ready.
import {signal} from "@preact/signals";
import type {JSX} from "preact";
import {Button} from "./controls";

interface Toast {
  kind: "done" | "warning" | "fault";
  text: string;
  action?: {label: string; run: () => void};
}

const toasts = signal<Toast[]>([]);
const dismiss = (toast: Toast): void => void (toasts.value = toasts.value.filter((one) => one !== toast));

export function notify(toast: Toast): void {
  const isSuperseded = (one: Toast): boolean => one.text === toast.text || (one.kind !== "fault" && !one.action);
  toasts.value = [...toasts.value.filter((one) => !isSuperseded(one)).slice(-2), toast];
  setTimeout(() => dismiss(toast), toast.kind === "done" && !toast.action ? 2500 : 12_000);
}

export function Toasts(): JSX.Element {
  return (
    <>
      {toasts.value.map((toast) => (
        <div class={`toast ${toast.kind}`} role={toast.kind === "fault" ? "alert" : "status"}>
          <p>{toast.text}</p>
          {toast.action && <Button label={toast.action.label} onClick={() => (toast.action?.run(), dismiss(toast))} />}
          <Button icon="close" label="Dismiss" isBare onClick={() => dismiss(toast)} />
        </div>
      ))}
    </>
  );
}
