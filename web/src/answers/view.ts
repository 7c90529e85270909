/** Which squares of a board are in view. */

import type { Board, Picture } from "destrier";
import type { ExploreQuestion } from "../protocol";
import { attempt } from "./common";

export type Window = Picture["window"];

/** The longest side of a board that is always shown whole. */
const WHOLE_BOARD = 26;

/** The widest view that has a heat map. */
export const WIDEST = 301;

const FARTHEST = 10n ** 18n;

export function spanOf([[left, bottom], [right, top]]: Window): number {
  return Math.max(Number(right - left), Number(top - bottom)) + 1;
}

function boundsOf(board: Board): Window {
  if (`${board}` !== "infinite") return board.picture().window;
  return [
    [-FARTHEST, -FARTHEST],
    [FARTHEST, FARTHEST],
  ];
}

/** The longest side of the board, if that is too long to be always shown whole. */
export function extentOf(board: Board): number | null {
  const extent = spanOf(boundsOf(board));
  return extent > WHOLE_BOARD ? extent : null;
}

/** The squares in view: as near the wanted centre as the edges allow. */
export function windowOf(board: Board, { center, from, span }: ExploreQuestion): Window {
  const [low, high] = boundsOf(board);
  if (spanOf([low, high]) <= WHOLE_BOARD) return [low, high];
  const middle = attempt(() => board.coordinates(center)) ?? attempt(() => board.coordinates(from));
  const reach = BigInt(Math.min(Math.max(Number(span), 3), WIDEST) - 1);
  const fit = (axis: 0 | 1): [bigint, bigint] => {
    const start = max(min((middle?.[axis] ?? 0n) - reach / 2n, high[axis] - reach), low[axis]);
    return [start, min(start + reach, high[axis])];
  };
  const [[left, right], [bottom, top]] = [fit(0), fit(1)];
  return [
    [left, bottom],
    [right, top],
  ];
}

function min(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

function max(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}
