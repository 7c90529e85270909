/** What the page and each of its modes know of each other. */

import type { Gestures } from "./board";
import type { Engine } from "./engine";
import type { State } from "./link";
import type { Picture, Square } from "./protocol";

export interface Page {
  readonly state: Readonly<State>;
  readonly engine: Engine;
  /** The square under the mouse or the keyboard's cursor. */
  readonly pointed: Square | undefined;
  /** Changes the state, the address and what is shown. */
  update(changes: Partial<State>): void;
  show(picture: Picture | null): void;
}

export interface Mode extends Gestures {
  /** Asks the library about the state, and shows the answer. */
  refresh(): Promise<void>;
  /** Shows why `refresh` failed. */
  fail(reason: string): void;
  /** What else changes when the user edits a field. */
  consequences?(edit: Partial<State>): Partial<State>;
  /** What a link holds in place of parts of the state. */
  abridged?(): Partial<State>;
}
