/** Keeps the address and the browser's history in step with the state. */

import { readLink, type State, writeLink } from "./link";

/** Marks the steps of the history that the page has written. */
const OWN = "destrier";

/** A reload may bring an address that was a moment too old. */
function wasReloaded(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type === "reload";
}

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
    // Back changes the address before `hashchange` comes. A write in between would undo the step.
    window.addEventListener("popstate", () => this.#stop());
  }

  /**
   * Reads the address. `mode` is the current mode, and is absent on the first load. `isOwn` means that
   * the page wrote this address, so only the mode is taken from it. The address stays as it came, so
   * that a link that is not understood is not lost.
   */
  read(mode?: string): ReturnType<typeof readLink> & { isOwn: boolean } {
    this.#stop();
    const { changes, problem } = readLink(location.hash);
    // Back to another mode is no reason to take back what has been done there since.
    const isStep =
      (history.state === OWN || (!mode && wasReloaded())) &&
      changes.mode !== mode &&
      changes.mode in this.links;
    const isCurrent = this.links[changes.mode] === location.hash;
    const isOwn = isStep || isCurrent;
    this.links[changes.mode] = location.hash;
    if (isStep && !isCurrent) this.writeSoon();
    return { changes: isOwn ? { mode: changes.mode } : changes, problem, isOwn };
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
    // The step that is left may have come as a link, and is the page's own from now on.
    if (method === "pushState") history.replaceState(OWN, "");
    history[method](OWN, "", writeLink(state));
    this.links[state.mode] = location.hash;
    this.#onWrite();
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}
