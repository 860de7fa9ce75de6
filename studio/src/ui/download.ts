// Files that leave Studio.
import {fileUrl} from "../api/client";
import {notify} from "./toasts";

/** Says that a file has been written in the project, and offers a copy. */
export function offer(path: string): void {
  const link = Object.assign(document.createElement("a"), {href: fileUrl(path), download: path.split("/").at(-1)});
  notify({kind: "done", text: `Written to ${path}`, action: {label: "Download", run: () => link.click()}});
}
