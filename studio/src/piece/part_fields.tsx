// The chosen part: its place, its material, its sizes and what it hangs from.
import type {JSX} from "preact";
import type {JsonObject, Library, Schema} from "../api/types";
import {Button, Section} from "../ui/controls";
import {SelectRow} from "../ui/fields";
import {type Choices, ObjectFields} from "../ui/object_fields";
import {wordsOf} from "../ui/words";
import {changed, isUnder, membersIn, parentOf, partsOf, rehung, titleOf} from "./recipe";

export function optionsIn(schema: Schema | undefined): Choices["options"] {
  return Object.fromEntries(Object.entries(schema?.properties ?? {}).map(([key, one]) => [key, one.enum]));
}

interface Props {
  recipe: JsonObject;
  pointer: string;
  library: Library;
  onChange: (recipe: JsonObject, pointer: string) => void;
}

export function PartFields({recipe, pointer, library, onChange}: Props): JSX.Element {
  const kPiece = "the piece";
  const parts = partsOf(recipe);
  const part = parts.find(([own]) => own === pointer)?.[1];
  if (!part)
    return (
      <p class="hint roomy">
        Choose a part in the list or in the view. Any of its numbers can be a formula of the params, such as w / 2.
      </p>
    );
  const parents = new Map([
    [kPiece, ""],
    ...parts.flatMap(([own, one], i) => (isUnder(own, pointer) ? [] : [[`${i + 1} ${titleOf(one)}`, own] as const])),
  ]);
  const materials = Object.keys(membersIn(recipe, "materials"));
  const own = library.starters.parts.find((one) => one.part.shape === part.shape)?.more;
  return (
    <>
      <header class="title">
        <h2>{wordsOf(titleOf(part))}</h2>
        <Button
          icon="copy"
          label="Copy the part"
          isBare
          onClick={() =>
            onChange(
              changed(recipe, pointer, (one) => [one, structuredClone(one)]),
              pointer,
            )
          }
        />
        <Button
          icon="bin"
          label="Delete the part"
          isBare
          onClick={() =>
            onChange(
              changed(recipe, pointer, () => []),
              "",
            )
          }
        />
      </header>
      <Section title="Fields">
        <ObjectFields
          key={pointer}
          label="Part"
          value={{at: [0, 0, 0], ...part}}
          hidden={["shape", "parts"]}
          more={{...own, material: materials[0], ...library.starters.more.part}}
          options={{...optionsIn(library.kitSchema.part), material: materials, image: library.pictures}}
          onChange={(now) =>
            onChange(
              changed(recipe, pointer, () => [{shape: now.shape, ...now}]),
              pointer,
            )
          }
        />
        <SelectRow
          label="Hangs from"
          value={[...parents].find(([, one]) => one === parentOf(pointer))?.[0] ?? kPiece}
          options={[...parents.keys()]}
          onChange={(name) => onChange(...rehung(recipe, pointer, parents.get(name) ?? ""))}
        />
      </Section>
    </>
  );
}
