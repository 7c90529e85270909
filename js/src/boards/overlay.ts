/** A user's own route and values, drawn on a board. */

import type * as native from "../../generated/boards.js";
import * as check from "../checks.js";
import { Picture } from "../picture.js";
import type { Handle } from "../runtime.js";
import { type Square, squareText, squareTexts } from "../squares.js";
import { Piece, type PieceLike } from "./piece.js";

export type Value = number | bigint | null;

export interface BoardPictureOptions {
  route?: Iterable<Square>;
  /** A number for some squares, as a Map or an object. Null and NaN are left out. */
  values?: Iterable<readonly [Square, Value]> | { [square: string]: Value };
  /** What the values are. */
  caption?: string;
  /** It stands on the route's first square. */
  piece?: PieceLike;
  /** Two opposite corners of the part to show. */
  window?: readonly [Square, Square];
}

function entries(values: unknown): [string, number | bigint][] {
  const pairs = check.isPlain(values) ? Object.entries(values) : check.list(values, "the values");
  return pairs.flatMap((pair): [string, number | bigint][] => {
    if (!Array.isArray(pair) || pair.length !== 2) check.refuse("a value has its square", pair);
    const [square, value] = pair;
    if (value === null || Number.isNaN(value)) return [];
    if (!["number", "bigint"].includes(typeof value)) check.refuse("a value is a number", value);
    return [[squareText(square), value]];
  });
}

/** Counts stay exact at any size. */
function isCount(value: number | bigint): boolean {
  return value >= 0 && (typeof value === "bigint" || Number.isSafeInteger(value));
}

/** @internal */
export function drawBoard(board: Handle<native.Board>, options?: BoardPictureOptions): Picture {
  const given = check.options(options, "route", "values", "caption", "piece", "window");
  const route = check.optional(given.route, squareTexts) ?? [];
  const piece = check.optional(given.piece, (it) => new Piece(it as PieceLike).betza);
  let draw = (it: native.Board): native.Picture => it.picture(route, piece);
  const pairs = check.optional(given.values, entries);
  if (pairs) {
    const [squares, values] = [pairs.map((pair) => pair[0]), pairs.map((pair) => pair[1])];
    const counts = values.every(isCount) ? values.map((count) => count.toString(16)) : [];
    const numbers = Float64Array.from(values, Number);
    const caption = check.text(given.caption ?? "", "a caption");
    draw = (it) => it.values_picture(route, piece, squares, numbers, counts, caption);
  }
  const picture = new Picture(board.derive(draw));
  return given.window ? picture.withWindow(given.window) : picture;
}
