import type * as native from "../../generated/boards.js";
import { BaseNavigator } from "../base-navigator.js";
import * as check from "../checks.js";
import { DestrierError } from "../errors.js";
import type { Handle } from "../runtime.js";
import type { Square, SquareFor, Squares, NumberFor } from "../squares.js";
import { Form, squareList, squareText, words } from "../squares.js";
import { Board, type BoardLike } from "./board.js";
import { boards } from "./module.js";
import { Piece, type PieceLike } from "./piece.js";

/** @internal The default piece is the knight, and the default board 8x8. */
export function prepare(
  piece: PieceLike | null | undefined,
  board: BoardLike | null | undefined,
): [Piece, Board, Handle<native.Navigator>] {
  const mover = piece instanceof Piece ? piece : new Piece(piece ?? "knight");
  const ground = board instanceof Board ? board : new Board(board);
  return [mover, ground, boards.keep((it) => new it.Navigator(mover.betza, ground.handle.native))];
}

/** One piece on one board. It keeps its tables, so ask it many questions rather than making many. */
export class Navigator extends BaseNavigator {
  readonly piece: Piece;
  readonly board: Board;
  private readonly handle: Handle<native.Navigator>;

  /** The default piece is the knight, and the default board 8x8. */
  constructor(piece?: PieceLike | null, board?: BoardLike | null) {
    check.noOptions(arguments[2]);
    const parts = prepare(piece, board);
    super(parts[2].derive((it) => it.router()));
    [this.piece, this.board, this.handle] = parts;
  }

  /** The squares that the piece reaches from `square` in one move. */
  neighbors<A extends Square>(square: A): SquareFor<A>[] {
    check.noOptions(arguments[1]);
    return new Form([square]).squares(this.handle.use((it) => it.neighbors(squareText(square))));
  }

  /** The distance from each start to its target. One square goes with each of the others. */
  distances<A extends Squares, B extends Squares>(
    starts: A,
    targets: B,
  ): (NumberFor<A, B> | null)[] {
    check.noOptions(arguments[2]);
    const [from, to] = [squareList(starts), squareList(targets)];
    if (from.length !== to.length && from.length !== 1 && to.length !== 1) {
      throw new DestrierError(
        "invalid",
        `there are ${from.length} starts, but ${to.length} targets`,
      );
    }
    const form = new Form(from.concat(to));
    const found = this.handle.use((it) => it.distances(from.map(squareText), to.map(squareText)));
    return words(found).map((digits) => form.distance(digits));
  }
}
