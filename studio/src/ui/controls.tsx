// Buttons, tabs, panels and the like.
import type {ComponentChildren, JSX} from "preact";
import {useEffect, useRef} from "preact/hooks";
import {Icon, type IconName} from "./icons";

interface ButtonProps {
  label: string;
  icon?: IconName;
  keys?: string;
  isBare?: boolean;
  isMain?: boolean;
  isOn?: boolean;
  isOff?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => unknown;
}

/** One that `isBare` shows its icon alone. */
export function Button({label, icon, keys, isBare, isMain, isOn, isOff, onClick}: ButtonProps): JSX.Element {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={isBare ? "bare" : isMain ? "main" : ""}
      aria-label={label}
      aria-pressed={isOn}
      disabled={isOff}
      title={keys ? `${label} (${keys})` : isBare ? label : undefined}
      onClick={() => onClick?.()}
    >
      {icon && <Icon name={icon} />}
      {!isBare && label}
    </button>
  );
}

export function Tabs<Name extends string>(props: {
  names: readonly Name[];
  chosen: Name;
  onChoose: (name: Name) => void;
}): JSX.Element {
  return (
    <div class="tabs" role="tablist">
      {props.names.map((name) => (
        <button type="button" role="tab" aria-selected={name === props.chosen} onClick={() => props.onChoose(name)}>
          {name}
        </button>
      ))}
    </div>
  );
}

/** A drop-down list of things to do. */
export function Menu(props: {label: string; names: string[]; onChoose: (name: string) => unknown}): JSX.Element {
  const choose = (list: HTMLSelectElement): void => {
    props.onChoose(list.value);
    list.value = "";
    list.blur();
  };
  return (
    <select class="menu" aria-label={props.label} value="" onChange={(event) => choose(event.currentTarget)}>
      <option value="" hidden>
        {props.label}
      </option>
      {props.names.map((name) => (
        <option value={name}>{name}</option>
      ))}
    </select>
  );
}

export function Section(props: {title: string; isShut?: boolean; children: ComponentChildren}): JSX.Element {
  const self = useRef<HTMLDetailsElement>(null);
  useEffect(() => void self.current?.toggleAttribute("open", !props.isShut), []);
  return (
    <details class="section" ref={self} aria-label={props.title}>
      <summary>{props.title}</summary>
      <div>{props.children}</div>
    </details>
  );
}

/** One line of a list, which can be chosen. */
export function Line(props: {
  isChosen: boolean;
  depth?: number;
  onClick: (event: MouseEvent) => void;
  children: ComponentChildren;
}): JSX.Element {
  const self = useRef<HTMLButtonElement>(null);
  useEffect(() => void (props.isChosen && self.current?.scrollIntoView({block: "nearest"})), [props.isChosen]);
  return (
    <button
      type="button"
      class="line"
      ref={self}
      aria-current={props.isChosen}
      onClick={props.onClick}
      style={{paddingLeft: `${10 + 14 * (props.depth ?? 0)}px`}}
    >
      {props.children}
    </button>
  );
}

export function Dialog(props: {title: string; onClose: () => void; children: ComponentChildren}): JSX.Element {
  const self = useRef<HTMLDialogElement>(null);
  useEffect(() => self.current?.showModal(), []);
  return (
    <dialog ref={self} aria-label={props.title} onClose={props.onClose}>
      <div>{props.children}</div>
      <header>
        <h2>{props.title}</h2>
        <Button icon="close" label="Close" isBare onClick={props.onClose} />
      </header>
    </dialog>
  );
}

export function Form(props: {class?: string; onSubmit: () => unknown; children: ComponentChildren}): JSX.Element {
  return (
    <form class={props.class} onSubmit={(event) => (event.preventDefault(), props.onSubmit())}>
      {props.children}
    </form>
  );
}

/** What fills a space that has nothing to show. */
export function Blank(props: {icon: IconName; title: string; children?: ComponentChildren}): JSX.Element {
  return (
    <div class={`blank ${props.icon}`} role={props.icon === "warn" ? "alert" : undefined}>
      <Icon name={props.icon} />
      <h3>{props.title}</h3>
      {props.children && <p>{props.children}</p>}
    </div>
  );
}

/** For a screen whose subject has not come: it is on its way, or there is a fault. */
export function Waiting({what, fault}: {what: string; fault?: string}): JSX.Element {
  if (fault)
    return (
      <Blank icon="warn" title={`${what} will not open`}>
        {fault}
        <a class="button" href="#">
          Back to the start
        </a>
      </Blank>
    );
  return (
    <div class="blank" role="status">
      <span class="spinner" />
      <h3>Opening {what.toLowerCase()}</h3>
    </div>
  );
}
