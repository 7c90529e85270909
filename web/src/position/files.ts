/** Files that are opened, or dropped on the page. */

import { element, onClick } from "../dom";

const MAX_BYTES = 16 << 20;

export function onFiles(open: (files: File[]) => void): void {
  const input = element<HTMLInputElement>("file");
  onClick("open", () => input.click());
  input.addEventListener("change", () => {
    open([...(input.files ?? [])]);
    // The same file may be chosen again.
    input.value = "";
  });
  window.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  window.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    open(files);
  });
}

export function bytesOf(file: File): Promise<ArrayBuffer> {
  if (file.size <= MAX_BYTES) return file.arrayBuffer();
  throw new Error("it is past the page's limit of 16 MiB; the command line reads any size");
}
