/** What the page and each of its modes know of each other. */

import type { BoardView } from "./board";
import type { WorkerClient } from "./worker-client";
import type { Gestures } from "./gestures";
import type { State } from "./link";
import type { Picture } from "./protocol";

export interface Page {
  readonly state: Readonly<State>;
  readonly worker: WorkerClient;
  readonly board: BoardView;
  /** Changes the state, the address and what is shown. */
  update(changes: Partial<State>): void;
  /** The same as if the user had edited those fields. */
  edit(edit: Partial<State>): void;
  /** Shows the picture that answers the state. Until then, the old one is marked as out of date. */
  show(picture: Picture | null): void;
  /** Does `action` once the answers and the actions before it are done. */
  inTurn(action: () => void | Promise<void>): void;
}

export interface Mode extends Gestures {
  /** The key of the state that the square pointed at stands in for, if there is one now. */
  readonly pointedKey?: "to" | "target";
  /** Asks the library about the state, and shows the answer. */
  refresh(state: State): Promise<void>;
  /** Shows why `refresh` failed. */
  fail(reason: string): void;
  /** What else changes when the user edits a field. */
  consequences?(edit: Partial<State>): Partial<State>;
  /** What a link holds in place of parts of the state. */
  abridged?(): Partial<State>;
}
