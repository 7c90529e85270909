/** Plain values that the methods return. `native/src/games/values.rs` writes them. */

import { refuse } from "../checks.js";
import type { Side } from "../squares.js";

/** "usi" is for shogi, and the last three are for xiangqi. */
export type Notation = "san" | "uci" | "usi" | "iccs" | "wxf" | "chinese";

export type GameResult = "1-0" | "0-1" | "1/2-1/2";

/** One kind of piece in a variant. */
export interface PieceType {
  readonly letter: string;
  readonly name: string;
  /** How White's piece of this type moves, in Betza notation. */
  readonly piece: string;
  readonly royal: boolean;
  /** What its players call it: xiangqi's "rook" is the "chariot". */
  readonly localName: string;
}

/** A piece on a square. */
export interface PlacedPiece {
  readonly square: string;
  readonly side: Side;
  readonly name: string;
  readonly letter: string;
  /** Its letter in a FEN: a capital for White. */
  readonly symbol: string;
}

export interface Move {
  /** The move as `g1f3`. */
  readonly uci: string;
  /** In a drop, both squares are the same. */
  readonly fromSquare: string;
  /** For castling, where the king lands. */
  readonly toSquare: string;
  readonly side: Side;
  readonly piece: string;
  /**
   * "quiet", "capture", "double-step", "en-passant", "castling", "promotion", "promotion-capture",
   * "demotion", "demotion-capture", "drop", "pass" or "null".
   */
  readonly kind: string;
  readonly promotion: string | null;
  /** The piece that enters from the hand with the move. */
  readonly gated: PlacedPiece | null;
  /** The square on which it places a wall or the duck. */
  readonly wall: string | null;
}

/** A `Move`, or its text in SAN, UCI or another notation. */
export type MoveLike = string | { readonly uci: string };

/** How a game has ended. */
export interface Outcome {
  /** A word such as "checkmate" or "stalemate". */
  readonly termination: string;
  readonly winner: Side | null;
  readonly result: GameResult;
}

/** If `pinned` were lifted off the board, `pinner` would attack `king`. */
export interface Pin {
  readonly pinned: PlacedPiece;
  readonly pinner: PlacedPiece;
  readonly king: PlacedPiece;
}

/** One move of a piece's history, with the squares that it passed. */
export interface PieceMove {
  /** Counted from 1. */
  readonly ply: number;
  readonly fromSquare: string;
  readonly toSquare: string;
  readonly traversed: string[];
  readonly kind: string;
  readonly promotion: string | null;
  /** Whose the piece was then. It changes sides by way of a hand. */
  readonly side: Side;
}

/** One piece through a game. */
export interface PieceHistory {
  readonly origin: PlacedPiece;
  /** Null once it is captured, at the ply `capturedAt`. */
  readonly current: PlacedPiece | null;
  readonly capturedAt: number | null;
  readonly moves: PieceMove[];
  /** With drops it can come back. This has each ply at which it was captured. */
  readonly capturedPlies: number[];
  /** Who has it in hand now. */
  readonly holder: Side | null;
}

/** White's advantage in `pawns`, or the moves to `mate`, which are negative if Black mates. */
export interface Eval {
  readonly pawns: number | null;
  readonly mate: number | null;
  readonly depth: number | null;
}

/** An arrow in a comment, or a marked square if `head` is `tail`. */
export interface Arrow {
  readonly tail: string;
  readonly head: string;
  readonly color: "green" | "red" | "yellow" | "blue";
}

/** @internal */
export function moveText(move: unknown): string {
  const text = typeof move === "string" ? move : (move as Partial<Move> | null)?.uci;
  return typeof text === "string"
    ? text
    : refuse('a move is text such as "Nf3" or "g1f3", or has a field uci', move);
}
