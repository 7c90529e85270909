/** One-line questions. Each makes a `Navigator` or a `Graph`, and asks it. */

import type { CountOptions, MapOptions, RouteOptions } from "../base-navigator.js";
import * as check from "../checks.js";
import {
  type Square,
  type SquareFor,
  type Squares,
  squareText,
  type NumberFor,
} from "../squares.js";
import { Board, type BoardLike } from "./board.js";
import { Graph, type TourOptions, type WalkOptions } from "./graph.js";
import { boards } from "./module.js";
import { Navigator } from "./navigator.js";
import type { PieceLike } from "./piece.js";

/** Which piece a question is about, and where. */
export interface PieceAndBoard {
  /** The default is the knight. */
  piece?: PieceLike;
  /** The default is 8x8. */
  board?: BoardLike;
  /** Squares, and ranges such as `"c3:e5"`. */
  blocked?: Squares;
}

/** The navigators of the latest settings that were given as text alone. */
const kept = new Map<string, Navigator>();

function navigatorFor({ piece, board, blocked }: PieceAndBoard): Navigator {
  const isText = [piece, board].every((it) => it === undefined || typeof it === "string");
  if (!isText || blocked !== undefined) return new Navigator(piece, new Board(board, { blocked }));
  const key = JSON.stringify([piece, board]);
  if (kept.size > 16) kept.clear();
  if (!kept.has(key)) kept.set(key, new Navigator(piece, board));
  return kept.get(key)!;
}

/** The navigator of the options' setting, and the options that are the question's own. */
function split<Own extends object>(
  options: (PieceAndBoard & Own) | undefined,
  ...own: (keyof Own)[]
): [Navigator, Own] {
  const { piece, board, blocked, ...rest } = check.options(
    options,
    "piece",
    "board",
    "blocked",
    ...own,
  );
  return [navigatorFor({ piece, board, blocked }), rest as Own];
}

function graphOf({ piece, board }: Navigator): Graph {
  return new Graph(piece, board);
}

/** The colour of a square. a1 is dark. */
export function color(square: Square): "light" | "dark" {
  return boards.call((it) => it.color(squareText(square))) as "light" | "dark";
}

/** The least number of moves from `start` to `target`, or null if it cannot be reached. */
export function distance<A extends Square, B extends Square>(
  start: A,
  target: B,
  options?: PieceAndBoard,
): NumberFor<A, B> | null {
  return split<object>(options)[0].distance(start, target);
}

/** The distance from each start to its target. One square goes with each of the others. */
export function distances<A extends Squares, B extends Squares>(
  starts: A,
  targets: B,
  options?: PieceAndBoard,
): (NumberFor<A, B> | null)[] {
  return split<object>(options)[0].distances(starts, targets);
}

/** A shortest route with both its ends, or null if there is none. */
export function route<A extends Square, B extends Square = A, Via extends Squares = A>(
  start: A,
  target: B | (PieceAndBoard & RouteOptions<Via>) | null,
  options?: PieceAndBoard & RouteOptions<Via>,
): SquareFor<A, B | Via>[] | null {
  const [end, given] = check.shifted<B, PieceAndBoard & RouteOptions<Via>>(target, options);
  const [navigator, own] = split<RouteOptions<Via>>(given, "via");
  return navigator.route<A, B, Via>(start, end ?? null, own);
}

/** Every shortest route, one at a time. */
export function routes<A extends Square, B extends Square>(
  start: A,
  target: B,
  options?: PieceAndBoard,
): IterableIterator<SquareFor<A, B>[]> {
  return split<object>(options)[0].routes(start, target);
}

/** The exact number of shortest routes. */
export function countRoutes(
  start: Square,
  target: Square,
  options?: PieceAndBoard & CountOptions,
): bigint {
  const [navigator, own] = split<CountOptions>(options, "mod");
  return navigator.countRoutes(start, target, own);
}

/** The squares one move from `square`. */
export function neighbors<A extends Square>(square: A, options?: PieceAndBoard): SquareFor<A>[] {
  return split<object>(options)[0].neighbors(square);
}

/** The distance from `start` to each square, rank by rank from the top. */
export function distanceMap<A extends Squares, Corner extends Square = string>(
  start: A,
  options?: PieceAndBoard & MapOptions<Corner>,
): (NumberFor<A, Corner> | null)[][] {
  const [navigator, own] = split<MapOptions<Corner>>(options, "window", "maxDistance");
  return navigator.map(start, own).rows();
}

/** How many sequences of exactly `length` moves start on `start`, and end on any `target` given. */
export function countWalks(
  start: Square,
  target: Square | (PieceAndBoard & WalkOptions) | null,
  options?: PieceAndBoard & WalkOptions,
): bigint {
  const [end, given] = check.shifted<Square, PieceAndBoard & WalkOptions>(target, options);
  const [navigator, own] = split<WalkOptions>(given, "length", "mod");
  return graphOf(navigator).walks(start, end ?? null, own).count;
}

/** A route that visits every free square once, or null if there is none; `Graph.tour` says why. */
export function tour(options?: PieceAndBoard & TourOptions): string[] | null;
export function tour<A extends Square = string>(
  start: A | null,
  options?: PieceAndBoard & TourOptions,
): SquareFor<A>[] | null;
export function tour<A extends Square = string>(
  start?: A | (PieceAndBoard & TourOptions) | null,
  options?: PieceAndBoard & TourOptions,
): SquareFor<A>[] | null {
  const [from, given] = check.shifted<A, PieceAndBoard & TourOptions>(start, options);
  const [navigator, own] = split<TourOptions>(given, "closed");
  return graphOf(navigator).tour<A>(from ?? null, own).route;
}

/** The number of tours, as `Graph.countTours` counts them. */
export function countTours(
  start?: Square | (PieceAndBoard & TourOptions) | null,
  options?: PieceAndBoard & TourOptions,
): bigint {
  const [from, given] = check.shifted<Square, PieceAndBoard & TourOptions>(start, options);
  const [navigator, own] = split<TourOptions>(given, "closed");
  return graphOf(navigator).countTours(from, own);
}
