// A set's elements as a list, each under what it stands on.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {Line} from "../ui/controls";
import {Icon} from "../ui/icons";
import {wordsOf} from "../ui/words";
import type {Element} from "./model";

export function Outline(props: {
  elements: Element[];
  chosen: string[];
  onChoose: (id: string, adds: boolean) => void;
}): JSX.Element {
  const [words, setWords] = useState("");
  const things = props.elements
    .filter((one) => one.role !== "shell")
    .sort((a, b) => a.id.localeCompare(b.id, "en", {numeric: true}));
  const lineOf = (one: Element, depth: number): JSX.Element => (
    <Line
      key={one.id}
      depth={depth}
      isChosen={props.chosen.includes(one.id)}
      onClick={(event) => props.onChoose(one.id, event.shiftKey || event.ctrlKey)}
    >
      <span>{wordsOf(one.id)}</span>
      {one.pinned && <Icon name="pin" />}
    </Line>
  );
  const ids = new Set(things.map((one) => one.id));
  const branch = (one: Element, depth: number): JSX.Element[] => [
    lineOf(one, depth),
    ...things.filter((load) => load.on === one.id).flatMap((load) => branch(load, depth + 1)),
  ];
  const found = things.filter((one) => wordsOf(one.id).toLowerCase().includes(words.trim().toLowerCase()));
  return (
    <aside class="side" aria-label="Outline">
      <header>
        <input
          type="search"
          aria-label="Find in the set"
          placeholder={`Find among ${things.length}`}
          value={words}
          onInput={(event) => setWords(event.currentTarget.value)}
        />
      </header>
      <div class="scroll">
        {words
          ? found.map((one) => lineOf(one, 0))
          : things.filter((one) => !ids.has(one.on)).flatMap((one) => branch(one, 0))}
      </div>
    </aside>
  );
}
