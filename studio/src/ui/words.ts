// Ids as people read them.
const kUnits: Record<string, string> = {M: " (m)", Mm: " (mm)", Deg: " (°)", S: " (s)", Px: " (px)", Kg: " (kg)"};

/** "Top radius" of `topRadius`, and "Yaw (°)" of `yawDeg`. */
export function wordsOf(id: string): string {
  const [, stem = id, unit = ""] =
    id.match(/^(?:(?:params|materials?|joints)\/(?:\*\/)?)?(.+?)(Mm|M|Deg|S|Kg|Px)?$/) ?? [];
  const words = stem.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replaceAll(/[_/]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1) + (kUnits[unit] ?? "");
}

export const lastPart = (ref: string): string => ref.slice(ref.lastIndexOf(".") + 1);
export const kitOf = (ref: string): string => ref.slice(0, ref.lastIndexOf("."));
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const sizeOf = (sizeM: number[]): string =>
  `${sizeM.map((side) => Number(side.toFixed(side < 10 ? 2 : 0))).join(" × ")} m`;

/** An id made of the words, numbered if it is among `taken`. */
export function idFrom(words: string, taken: string[] = []): string {
  const stem =
    words
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .match(/[a-z0-9]+/g)
      ?.join("_") ?? "untitled";
  let id = stem;
  for (let number = 2; taken.includes(id); ++number) id = `${stem}_${number}`;
  return id;
}
