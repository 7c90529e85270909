/** Keeps the address and the browser's history in step with the state. */

import { readLink, type State, writeLink } from "./link";

export class Address {
  /** For each mode, the address that stands for its work, of which it may hold only a part. */
  readonly links: Record<string, string>;
  #linked: () => State;
  #onWrite: () => void;
  #timer = 0;

  /** `linked` gives the state as a link holds it. */
  constructor(links: Record<string, string>, linked: () => State, onWrite: () => void) {
    this.links = links;
    this.#linked = linked;
    this.#onWrite = onWrite;
  }

  /** What the address changes. It stays as it came, so a link that is not understood is not lost. */
  read(): ReturnType<typeof readLink> {
    this.#stop();
    const { changes, problem } = readLink(location.hash);
    const isOwn = this.links[changes.mode] === location.hash;
    this.links[changes.mode] = location.hash;
    return { changes: isOwn ? { mode: changes.mode } : changes, problem };
  }

  /** Browsers limit how often the address may change. */
  writeSoon(): void {
    this.#timer ||= window.setTimeout(() => this.write(), 350);
  }

  /** Writes now what is waiting to be written. */
  flush(): void {
    if (this.#timer) this.write();
  }

  /** `pushState` makes a step that the Back button undoes. */
  write(method: "replaceState" | "pushState" = "replaceState"): void {
    this.#stop();
    const state = this.#linked();
    history[method](null, "", writeLink(state));
    this.links[state.mode] = location.hash;
    this.#onWrite();
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}
