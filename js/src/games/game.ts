import type * as native from "../../generated/games.js";
import * as check from "../checks.js";
import { DestrierError } from "../errors.js";
import type { Picture } from "../picture.js";
import { type Side, type Square, squareText } from "../squares.js";
import { BasePosition, type PositionPictureOptions } from "./base-position.js";
import { games } from "./module.js";
import { oneFen, type Position, positionOf, type PositionOptions } from "./position.js";
import { fromFen, State } from "./state.js";
import { type Move, type MoveLike, moveText, type PieceHistory } from "./values.js";
import type { PlacedPiece } from "./values.js";
import { variantOf } from "./variant.js";

export interface GameOptions extends PositionOptions {
  /** Moves to play at once, such as "e4 e5 g1f3", or a list of them. */
  moves?: string | Iterable<MoveLike>;
  /** Their letters for king, queen, rook, bishop and knight in another language, such as "KDTLS". */
  letters?: string;
}

export interface GamePictureOptions extends PositionPictureOptions {
  /** Draws the moves of the piece that stands on this square. */
  history?: Square;
  /** Whether `history` is the square on which the piece began. */
  origin?: boolean;
}

function stateOf(...given: [unknown, GameOptions | undefined]): State {
  if (given[0] instanceof State) return given[0];
  const [start, options] = check.shifted(...given);
  const { fen, variant, moves, letters } = check.options(
    options,
    "variant",
    "fen",
    "moves",
    "letters",
  );
  const isPosition = start instanceof BasePosition;
  if (isPosition && (variant ?? null) !== null) {
    throw new DestrierError("invalid", "a position has its own variant");
  }
  const rules = isPosition ? start.variant : variantOf(variant);
  const first = isPosition ? start.state.handle.use((it) => it.full_fen()) : start;
  const begin = fromFen(rules, oneFen(first, fen));
  const line =
    typeof moves === "string"
      ? moves
      : check
          .list(moves ?? [], "the moves")
          .map(moveText)
          .join(" ");
  const language = check.optional(letters, (it) => check.text(it, "the option letters"));
  return new State(rules, () => {
    const game = begin();
    try {
      if (line || language) game.play_line(line, language);
      return game;
    } catch (error) {
      game.free();
      throw error;
    }
  });
}

function lastMove(json: string | undefined): Move {
  if (json === undefined) throw new DestrierError("invalid", "no move has been played");
  return JSON.parse(json);
}

/**
 * A game, which plays and undoes moves and knows each piece's history. Changing the position by hand
 * begins a new game there.
 */
export class Game extends BasePosition {
  /** From a FEN or a position, or else from the start of the variant. */
  constructor(fen?: string | BasePosition | GameOptions | null, options?: GameOptions) {
    super(stateOf(fen, options));
  }

  /** The position now, as a value that does not change with the game. */
  get position(): Position {
    return positionOf(this.variant, () => this.state.handle.native.position());
  }

  /** The moves played, as a new list. */
  get moveStack(): Move[] {
    return this.json((it) => it.move_stack());
  }

  override get turn(): Side {
    return super.turn;
  }

  override set turn(side: Side) {
    this.edit((it) => it.with_turn(check.side(side)));
  }

  override get epSquare(): string | null {
    return super.epSquare;
  }

  override set epSquare(square: Square | null) {
    this.edit((it) => it.with_en_passant(check.optional(square, squareText)));
  }

  /** The position that the game began from. */
  root(): Position {
    return positionOf(this.variant, () => this.state.handle.native.root());
  }

  /** Each move played, with the position before it and the position after it. */
  steps(): [before: Position, move: Move, after: Position][] {
    let position = this.root();
    return this.moveStack.map((move) => [position, move, (position = position.after(move))]);
  }

  /** The `planes` of the start and after each move, in one array. */
  allPlanes(): Uint8Array {
    return this.use((it) => it.all_planes());
  }

  /** Plays a move. */
  push(move: MoveLike): void {
    this.state.play(moveText(move));
  }

  /** Plays a move written in SAN, and returns it. */
  pushSan(san: string): Move {
    const move = this.parseMove(san);
    this.push(san);
    return move;
  }

  /** Plays a move written in UCI, and returns it. */
  pushUci(uci: string): Move {
    return this.pushSan(uci);
  }

  /** Undoes the last move, and returns it. It fails if there is none. */
  pop(): Move {
    return lastMove(this.state.undo());
  }

  /** The last move. It fails if there is none. */
  peek(): Move {
    return lastMove(this.use((it) => it.peek()));
  }

  /** Whether the position has stood at least `count` times. */
  isRepetition(count: number = 3): boolean {
    return this.use((it) => it.repetitions()) >= check.whole(count, "the count");
  }

  /** Each move of the piece now on `square`; with `origin`, of the one that began there. */
  history(square: Square, options?: { origin?: boolean }): PieceHistory {
    const origin = check.flag(check.options(options, "origin").origin, "origin");
    return this.json((it) => it.history(squareText(square), origin));
  }

  /**
   * Puts a piece on `square`, given by its letter in a FEN or as a `PlacedPiece`. "Q~" was a pawn,
   * "*" is a wall, and null empties the square.
   */
  setPieceAt(square: Square, piece: string | { readonly symbol: string } | null): void {
    const symbol =
      piece === null
        ? null
        : check.text(typeof piece === "object" ? piece.symbol : piece, "a piece");
    this.edit((it) => it.with_piece(squareText(square), symbol));
  }

  /** Empties `square`, and returns the piece that stood there, or null. */
  removePieceAt(square: Square): PlacedPiece | null {
    const piece = this.pieceAt(square);
    this.setPieceAt(square, null);
    return piece;
  }

  clearBoard(): void {
    this.edit((it) => it.cleared());
  }

  /** Sets the castling rights, as in "KQkq". One that the pieces do not bear out gives a warning. */
  setCastlingFen(rights: string): void {
    this.edit((it) => it.with_castling(check.text(rights, "the castling field")));
  }

  /** Sets how many pieces `side` holds of the type that has the letter or the name `piece`. */
  setHand(side: Side, piece: string, count: number): void {
    const held = check.whole(count, "the count", 8);
    this.edit((it) => it.with_hand(check.side(side), check.text(piece, "a piece"), held));
  }

  /** Sets the plies since the last capture or pawn move, and the number of the move. */
  setCounters(halfmoveClock: number, fullmoveNumber: number): void {
    const clock = check.whole(halfmoveClock, "the halfmove clock");
    this.edit((it) => it.with_counters(clock, check.whole(fullmoveNumber, "the move's number")));
  }

  /** A new game from the position with the ranks reversed and the sides changed. */
  mirror(): Game {
    return gameOf(State.ofPosition(this.variant, () => this.state.handle.native.mirrored()));
  }

  /** A game with the same moves, which goes on by itself. */
  copy(): Game {
    return gameOf(this.state.copy());
  }

  /** A picture, with the last move marked. */
  override picture(options?: GamePictureOptions): Picture {
    const names = ["arrows", "route", "control", "history", "origin"] as const;
    const { history, origin, ...rest } = check.options(options, ...names);
    return this.drawn(rest, check.optional(history, squareText), check.flag(origin, "origin"));
  }

  private edit(change: (game: native.Game) => native.Game | undefined): void {
    games.call(() => {
      const changed = change(this.state.handle.native);
      if (changed) this.state = State.ofPosition(this.variant, () => changed);
    });
  }
}

/** @internal */
export function gameOf(state: State): Game {
  return new Game(state as never);
}
