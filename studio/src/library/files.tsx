// Files that the user picks or drops, and their way to the server.
import type {JSX} from "preact";
import {useRef} from "preact/hooks";
import {Refusal, upload} from "../api/client";
import {mostUploadBytes} from "../api/news";
import {Button} from "../ui/controls";

/** Its name has the folders that it was dropped in. */
export type Picked = [name: string, file: File];

export const kModels = /\.(glb|gltf|obj)$/i;
export const kPictures = /\.(png|jpe?g|webp)$/i;
export const kScreenplays = /\.(fountain|spmd|fdx|txt)$/i;
const kMostFiles = 500;

async function gather(entry: FileSystemEntry, found: Picked[]): Promise<void> {
  if (entry.name.startsWith(".") || found.length > kMostFiles) return;
  if (entry.isFile) {
    found.push([
      entry.fullPath.slice(1),
      await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    ]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await next(); some.length > 0; some = await next()) {
    for (const one of some) await gather(one, found);
  }
}

/** With all that is in the folders among them. */
export async function droppedIn(transfer: DataTransfer): Promise<Picked[]> {
  const found: Picked[] = [];
  const items = [...transfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await gather(entry, found);
    else if (file) found.push([file.name, file]);
  }
  return found;
}

/** Gives the path of `main` on the server. */
export async function uploadAll(files: Picked[], main: string): Promise<string> {
  if (files.length > kMostFiles)
    throw new Refusal("upload", `That is more than ${kMostFiles} files, which is the limit.`);
  const large = files.find(([, file]) => file.size > mostUploadBytes.value);
  if (large)
    throw new Refusal(
      "upload",
      `${large[0]} is larger than ${mostUploadBytes.value / 2 ** 20} MiB, which is the limit.`,
    );
  const batch = Date.now().toString(36);
  const paths = new Map<string, string>();
  for (const [name, file] of files) paths.set(name, await upload(batch, name, file));
  return paths.get(main) ?? "";
}

export function FileButton(props: {label: string; isOff?: boolean; onPick: (files: Picked[]) => unknown}): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const onChange = (chooser: HTMLInputElement): void => {
    props.onPick([...(chooser.files ?? [])].map((file) => [file.name, file]));
    chooser.value = "";
  };
  return (
    <>
      <Button icon="in" label={props.label} isOff={props.isOff} onClick={() => input.current?.click()} />
      <input ref={input} type="file" multiple hidden onChange={(event) => onChange(event.currentTarget)} />
    </>
  );
}
