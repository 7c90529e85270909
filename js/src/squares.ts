/** Squares and distances, as users give them and as they get them back. */

import { integer, isIterable, list, refuse } from "./checks.js";
import { DestrierError } from "./errors.js";

export type Side = "white" | "black";

/** A name such as `"g2"`, text such as `"7,2"`, or a pair of file and rank with a1 = `[1, 1]`. */
export type Square =
  string | readonly [number | bigint, number | bigint] | readonly number[] | readonly bigint[];

/** One square, or any number of them. */
export type Squares = Square | Iterable<Square>;

type SmallSquare = string | readonly number[];
type BigSquare = readonly [bigint, unknown] | readonly [unknown, bigint] | readonly bigint[];
type Each<S> = S extends Square ? S : S extends Iterable<infer Item> ? Item : S;
type Either<A, B> = A extends BigSquare
  ? bigint
  : B extends BigSquare
    ? bigint
    : [A | B] extends [SmallSquare]
      ? number
      : number | bigint;

/** A bigint if one of the question's squares has one, and otherwise a number. */
export type NumberFor<A, B = A> = Either<Each<A>, Each<B>>;

/** A square of an answer: text if the start `A` is text, and otherwise a pair. */
export type SquareFor<A, B = A> =
  Each<A> extends infer Start
    ? Start extends string
      ? string
      : [NumberFor<A, B>, NumberFor<A, B>]
    : never;

/** @internal */
export function squareText(square: unknown): string {
  if (typeof square === "string") return square;
  if (!Array.isArray(square) || square.length !== 2) {
    refuse('a square is a name like "g2" or a pair like [7, 2]', square);
  }
  return `${integer(square[0], "a coordinate")},${integer(square[1], "a coordinate")}`;
}

/** @internal */
export function isOneSquare(given: unknown): boolean {
  if (Array.isArray(given)) return typeof given[0] === "number" || typeof given[0] === "bigint";
  return !isIterable(given);
}

/** @internal One square or several, as a list. */
export function squareList(given: unknown): unknown[] {
  return isOneSquare(given) ? [given] : list(given, "the squares");
}

/** @internal */
export function squareTexts(given: unknown): string[] {
  return squareList(given).map(squareText);
}

/** @internal The two opposite corners of a window. */
export function corners(window: unknown): unknown[] {
  const squares = squareList(window);
  return squares.length === 2 ? squares : refuse("a window is two opposite corners", window);
}

/** @internal The words of text that has a space between each two. `split` takes twice as long. */
export function words(text: string): string[] {
  const found = [];
  let start = 0;
  for (let end = 0; end < text.length; end++) {
    if (text.charCodeAt(end) !== 32) continue;
    found.push(text.slice(start, end));
    start = end + 1;
  }
  if (text) found.push(text.slice(start));
  return found;
}

/**
 * @internal The form of an answer, which follows the squares of the question. The types that it gives
 * are `never`, so that they fit the `NumberFor` or `SquareFor` of the method that asks.
 */
export class Form {
  readonly isText: boolean;
  readonly isBig: boolean;
  /** A square in this form, for WebAssembly to follow. */
  readonly sample: string;

  constructor(squares: unknown[]) {
    this.isText = !Array.isArray(squares[0]);
    this.sample =
      !this.isText || (typeof squares[0] === "string" && squares[0].includes(",")) ? "1,1" : "a1";
    this.isBig = squares.some(
      (square) => Array.isArray(square) && square.some((item) => typeof item === "bigint"),
    );
  }

  whole(digits: string): never {
    if (this.isBig) return BigInt(digits) as never;
    if (Number.isSafeInteger(Number(digits))) return Number(digits) as never;
    const help = "give a square as a pair of bigints, such as [0n, 0n]";
    throw new DestrierError("limit", `${digits} is too large for a number\nhelp: ${help}`);
  }

  distance(digits: string): never | null {
    return digits === "-" ? null : this.whole(digits);
  }

  pair(text: string): never {
    return text.split(",").map((digits) => this.whole(digits)) as never;
  }

  square(text: string): never {
    return this.isText ? (text as never) : this.pair(text);
  }

  squares(spaced: string): never[] {
    return words(spaced).map((text) => this.square(text));
  }
}
