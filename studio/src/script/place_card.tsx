// One place of a screenplay, with the picker that says what stands for it.
import type {JSX} from "preact";
import {useLibrary} from "../api/loading";
import type {Item} from "../api/types";
import {linkTo} from "../shell/route";
import {Button} from "../ui/controls";
import {TextInput} from "../ui/fields";
import {Thumbnail} from "../ui/thumbnail";
import {counted, lastPart, wordsOf} from "../ui/words";

export interface Place {
  id: string;
  heading: string;
  read: string;
  words?: string;
  sameAs?: string;
  pattern?: string;
  set?: string;
  seed?: number;
  built?: {set: string};
}

interface Props {
  place: Place;
  places: Place[];
  scenes: number;
  sets: Item[];
  onCorrect: (correction: object) => unknown;
}

export function PlaceCard({place, places, scenes, sets, onCorrect}: Props): JSX.Element {
  const patterns = useLibrary().value?.patterns ?? [];
  const standIn = places.find((one) => one.id === place.sameAs) ?? place;
  const set = sets.find((one) => one.id === (standIn.set ?? standIn.built?.set));
  const groups: [label: string, key: string, ids: string[]][] = [
    ["The same as", "sameAs", places.filter((one) => one !== place && !one.sameAs).map((one) => one.id)],
    ["One of your sets", "use", sets.map((one) => one.id)],
    ["A place from the library", "pattern", patterns.map(lastPart)],
  ];
  const chosen = place.sameAs
    ? `sameAs ${place.sameAs}`
    : place.set
      ? `use ${place.set}`
      : place.pattern
        ? `pattern ${lastPart(place.pattern)}`
        : "";
  const choose = (choice: string): unknown =>
    onCorrect({sameAs: "", use: "", pattern: "", ...(choice ? Object.fromEntries([choice.split(" ")]) : {})});
  return (
    <section class="place" aria-label={place.heading}>
      {set && (
        <a href={linkTo("set", set.id)} aria-label={`Open ${set.name}`}>
          <Thumbnail of={{set: set.id}} version={set.hash} />
        </a>
      )}
      <b>
        {place.heading} {scenes > 0 && <small>{counted(scenes, "scene")}</small>}
      </b>
      <div>
        <select aria-label="Built from" value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">From its words</option>
          {groups.map(([label, key, ids]) => (
            <optgroup label={label}>
              {ids.map((id) => (
                <option value={`${key} ${id}`}>{wordsOf(id)}</option>
              ))}
            </optgroup>
          ))}
        </select>
        <Button
          icon="dice"
          label="Draw it again"
          isBare
          isOff={!!(place.sameAs ?? place.set)}
          onClick={() => onCorrect({seed: (place.seed ?? 0) + 1})}
        />
      </div>
      {!place.sameAs && !place.set && (
        <TextInput label="Its words" value={place.words ?? place.read} onChange={(describe) => onCorrect({describe})} />
      )}
    </section>
  );
}
