import type * as native from "../../generated/boards.js";
import { type CountOptions, modulusOf } from "../base-navigator.js";
import * as check from "../checks.js";
import { INSPECT } from "../inspect.js";
import { Picture } from "../picture.js";
import type { Handle } from "../runtime.js";
import { Form, type Square, type SquareFor, squareText, words } from "../squares.js";
import type { Board, BoardLike } from "./board.js";
import { boards } from "./module.js";
import { prepare } from "./navigator.js";
import type { Piece, PieceLike } from "./piece.js";

export interface WalkOptions<Length = number | bigint> extends CountOptions {
  /** The number of moves. */
  length: Length;
}

export interface TourOptions {
  /** Whether one more move must lead back to the start. */
  closed?: boolean;
}

/** How many walks have `length` moves, and on how many different squares they end. */
export interface WalkCount<Length = number> {
  readonly length: Length;
  readonly count: bigint;
  readonly ends: number;
}

/** A piece on a whole board. The distances are those of the ordered pairs that have a route. */
export interface Facts {
  readonly squares: number;
  /** Ordered pairs of free squares that one move joins. */
  readonly moves: number;
  readonly mobility: number;
  /** They are strongly connected. */
  readonly components: number;
  readonly diameter: number;
  readonly connectedPairs: number;
  readonly totalDistance: number;
  readonly meanDistance: number;
}

type Widened<Length> = Length extends bigint ? bigint : number;

function lengthAndModulus(options: WalkOptions | undefined): [bigint, bigint | undefined] {
  const given = check.options(options, "length", "mod");
  return [check.big(given.length, "the option length", 64), modulusOf(given)];
}

function walkQuestion(
  start: unknown,
  ...rest: [target: unknown, options: WalkOptions | undefined]
): [(json: string) => WalkCount<never>, string, string | undefined, bigint, bigint | undefined] {
  const [target, options] = check.shifted(...rest);
  const read = (json: string): WalkCount<never> => {
    const [length, count, ends] = JSON.parse(json);
    return { length: new Form([[options?.length]]).whole(length), count: BigInt(count), ends };
  };
  const ends = [squareText(start), check.optional(target, squareText)] as const;
  return [read, ...ends, ...lengthAndModulus(options)];
}

function tourQuestion(
  ...given: [start: unknown, options: TourOptions | undefined]
): [Form, from: string | undefined, closed: boolean] {
  const [start, options] = check.shifted(...given);
  const closed = check.flag(check.options(options, "closed").closed, "closed");
  return [new Form([start]), check.optional(start, squareText), closed];
}

/** The moves of one piece between the free squares of one board. */
export class Graph {
  readonly piece: Piece;
  readonly board: Board;
  private readonly handle: Handle<native.Graph>;

  /** The default piece is the knight, and the default board 8x8. */
  constructor(piece?: PieceLike | null, board?: BoardLike | null) {
    check.noOptions(arguments[2]);
    const [mover, ground, navigator] = prepare(piece, board);
    [this.piece, this.board, this.handle] = [mover, ground, navigator.derive((it) => it.graph())];
  }

  /** How many sequences of moves start on `start`, and end on any `target`. Squares may repeat. */
  walks<Length extends number | bigint>(
    start: Square,
    target: Square | WalkOptions<Length> | null,
    options?: WalkOptions<Length>,
  ): WalkCount<Widened<Length>> {
    const [read, ...question] = walkQuestion(start, target, options);
    return read(this.handle.use((it) => it.walks(...question)));
  }

  /** The `walks` of each length from 0 to `length`, one at a time. */
  walksEach<Length extends number | bigint>(
    start: Square,
    target: Square | WalkOptions<Length> | null,
    options?: WalkOptions<Length>,
  ): IterableIterator<WalkCount<Widened<Length>>> {
    const [read, ...question] = walkQuestion(start, target, options);
    return boards.iterate({
      start: () => this.handle.native.walks_each(...question),
      next: (counts) => check.optional(counts.advance(), (json) => read(json as string)),
    });
  }

  /** Each square on which the `walks` end, as text, with how many do. */
  walkEnds(start: Square, options: WalkOptions): Map<string, bigint> {
    const question = [squareText(start), ...lengthAndModulus(options)] as const;
    const ends = this.handle.json<[string, string][]>((it) => it.walk_ends(...question));
    return new Map(ends.map(([square, count]) => [square, BigInt(count)]));
  }

  /** A heat map of the `walkEnds`. */
  walksPicture(start: Square, options: WalkOptions): Picture {
    const question = [squareText(start), ...lengthAndModulus(options)] as const;
    return new Picture(this.handle.derive((it) => it.walks_picture(...question)));
  }

  /** A route that visits every free square once, or why there is none. A search may give up. */
  tour(options?: TourOptions): Tour;
  tour<A extends Square = string>(start: A | null, options?: TourOptions): Tour<A>;
  tour<A extends Square = string>(start?: A | TourOptions | null, options?: TourOptions): Tour<A> {
    const [form, ...question] = tourQuestion(start, options);
    return new Tour(
      this.handle.derive((it) => it.tour(...question)),
      form,
    );
  }

  /**
   * The number of tours from `start`, or from anywhere. Open ones have a direction. A closed one
   * counts once whatever its start, and also whatever its direction if every move can be played back.
   */
  countTours(start?: Square | TourOptions | null, options?: TourOptions): bigint {
    const [, ...question] = tourQuestion(start, options);
    return BigInt(this.handle.use((it) => it.count_tours(...question)));
  }

  /** Numbers that describe the whole board. */
  facts(): Facts {
    return this.handle.json((it) => it.facts());
  }

  /** The free squares, top rank first. `edges` and `distanceMatrix` number them in this order. */
  squares(): string[] {
    return words(this.handle.use((it) => it.squares()));
  }

  /** Two numbers for each move: those of its start and its end. */
  edges(): Uint32Array {
    return this.handle.use((it) => it.edges());
  }

  /** For each square, a row with its distance to each other, and -1 for unreachable. */
  distanceMatrix(): Int32Array[] {
    const cells = this.handle.use((it) => it.distance_matrix());
    const length = Math.sqrt(cells.length);
    return Array.from({ length }, (_, row) => cells.subarray(row * length, (row + 1) * length));
  }

  /** A picture of the board with every move. */
  picture(): Picture {
    return new Picture(this.handle.derive((it) => it.picture()));
  }
}

/** A tour as its `route`, or the `reason` why there is none. */
export class Tour<Start = string> {
  /** Why there is no tour, or null if there is one. */
  readonly reason: string | null;
  private readonly handle: Handle<native.Tour>;
  private readonly form: Form;

  /** @internal */
  constructor(handle: Handle<native.Tour>, form: Form) {
    this.reason = handle.use((it) => it.reason()) ?? null;
    this.handle = handle;
    this.form = form;
  }

  /** The squares in the order of their visits, or null. A closed tour does not repeat its start. */
  get route(): SquareFor<Start>[] | null {
    const route = this.handle.use((it) => it.route(this.form.sample));
    return route === undefined ? null : this.form.squares(route);
  }

  /** @internal */
  [INSPECT](): object {
    return { route: this.route, reason: this.reason };
  }

  /** The tour as a line, with its squares numbered while they fit. It fails if there is none. */
  picture(): Picture {
    return new Picture(this.handle.derive((it) => it.picture()));
  }
}
