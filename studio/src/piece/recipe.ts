// A recipe's parts, addressed by JSON Pointers such as "/parts/2/parts/0".
import type {JsonObject} from "../api/types";

export const listIn = (holder: JsonObject, key: string): JsonObject[] => (holder[key] ?? []) as JsonObject[];
export const membersIn = (holder: JsonObject, key: string): Record<string, JsonObject> =>
  (holder[key] ?? {}) as Record<string, JsonObject>;

/** In the order written, each before those that hang from it. */
export function partsOf(holder: JsonObject, pointer = ""): [pointer: string, part: JsonObject][] {
  return listIn(holder, "parts").flatMap(
    (part, i) => [[`${pointer}/parts/${i}`, part], ...partsOf(part, `${pointer}/parts/${i}`)] as [string, JsonObject][],
  );
}

export const parentOf = (pointer: string): string => pointer.replace(/\/parts\/\d+$/, "");
export const isUnder = (pointer: string, other: string): boolean => `${pointer}/`.startsWith(`${other}/`);
export const titleOf = (part: JsonObject): string =>
  String(part.shape ?? part.use ?? "group")
    .replace(/^kit\.\w+\./, "")
    .replaceAll("_", " ");

/** With whatever `change` gives in place of the part. At "", the recipe itself is changed. */
function withPart(holder: JsonObject, pointer: string, change: (part: JsonObject) => JsonObject[]): JsonObject[] {
  const [, index, rest = ""] = pointer.match(/^\/parts\/(\d+)(.*)/) ?? [];
  if (index === undefined) return change(holder);
  return [
    {
      ...holder,
      parts: listIn(holder, "parts").flatMap((part, i) =>
        i === Number(index) ? withPart(part, rest, change) : [part],
      ),
    },
  ];
}

export const changed = (recipe: JsonObject, pointer: string, change: (part: JsonObject) => JsonObject[]): JsonObject =>
  withPart(recipe, pointer, change)[0] ?? recipe;

/** With the part hung from `parent`, and the pointer that it has there. */
export function withAnother(recipe: JsonObject, parent: string, part: JsonObject): [JsonObject, string] {
  const result = changed(recipe, parent, (holder) => [{...holder, parts: [...listIn(holder, "parts"), part]}]);
  return [result, partsOf(result).findLast(([, one]) => one === part)?.[0] ?? ""];
}

/** With the part taken from where it is and hung from `parent`. */
export function rehung(recipe: JsonObject, pointer: string, parent: string): [JsonObject, string] {
  const part = {...partsOf(recipe).find(([own]) => own === pointer)?.[1]};
  const result = changed(withAnother(recipe, parent, part)[0], pointer, () => []);
  return [result, partsOf(result).find(([, one]) => one === part)?.[0] ?? ""];
}
