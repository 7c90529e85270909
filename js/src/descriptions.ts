/** Boards as plain data, in which both halves of the package can speak of them. */

import type { Square, Squares } from "./squares.js";

/** Which opposite edges are joined: those of a cylinder, or both pairs for a torus. */
export type Wrap = "neither" | "files" | "ranks" | "both";

/** `"10x8"`, `[10, 8]`, one number for a square board, or `"infinite"`. */
export type BoardSize = string | number | bigint | readonly [number | bigint, number | bigint];

export interface BoardOptions {
  /** Squares, and ranges such as `"c3:e5"`. */
  blocked?: Squares;
  wrap?: Wrap;
  /** Letters that name squares. Questions about the board take them in place of a square. */
  marks?: { [letter: string]: Square };
}

export interface BoardDescription extends BoardOptions {
  size?: BoardSize;
}
