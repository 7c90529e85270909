/** Files that are opened, or dropped on the page. */

import { element, onClick } from "../dom";

const MAX_BYTES = 16 << 20;

export function onFile(open: (file: File) => void): void {
  const input = element<HTMLInputElement>("file");
  onClick("open", () => input.click());
  input.addEventListener("change", () => {
    for (const file of input.files ?? []) open(file);
    // The same file may be chosen again.
    input.value = "";
  });
  window.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  window.addEventListener("drop", (event) => {
    for (const file of event.dataTransfer?.files ?? []) {
      event.preventDefault();
      open(file);
    }
  });
}

export function bytesOf(file: File): Promise<ArrayBuffer> {
  if (file.size <= MAX_BYTES) return file.arrayBuffer();
  throw new Error("it is past the page's limit of 16 MiB; the command line reads any size");
}
