/** The legal moves of a position, as the page lets the user choose among them. */

import type { Game, Move } from "destrier";
import type { Playable, Scene, Square } from "../protocol";
import { capitalized } from "./common";
import { localName } from "./subject";

export function playables(game: Game): Pick<Scene, "moves" | "hand"> {
  const sans = game.legalMoves("san");
  const moves = game.legalMoves().map((move, index) => playable(game, move, sans[index]!));
  const hand = Object.entries(game.hand(game.turn)).map(([letter, count]) => {
    return { symbol: symbolOf(game, letter), name: capitalized(localName(game, letter)), count };
  });
  return { moves, hand: hand.filter(({ symbol }) => moves.some((move) => move.from === symbol)) };
}

/** A piece in hand may be dropped as its promoted form, so the plus sign is left out. */
function symbolOf(game: Game, letter: string): string {
  return (game.turn === "white" ? letter : letter.toLowerCase()).replace("+", "");
}

function playable(game: Game, move: Move, san: string): Playable {
  const { uci, fromSquare, toSquare, kind, wall } = move;
  return {
    uci,
    from: kind === "drop" ? symbolOf(game, uci.split("@")[0]!) : fromSquare,
    to: [toSquare, ...(kind === "castling" ? rookOf(game, fromSquare, san) : [])],
    label: `${capitalized(effectOf(game, move))} (${wall ? san.split(",")[0] : san})`,
    wall,
  };
}

function rookOf(game: Game, king: Square, san: string): Square[] {
  const rooks = game.castlingRights.filter((rook) => rook.slice(1) === king.slice(1));
  return rooks.filter((rook) => (san.startsWith("O-O-O") ? rook < king : rook > king));
}

/** What tells a move from the others between the same squares. */
function effectOf(game: Game, { kind, piece, promotion, gated }: Move): string {
  if (gated) return `${localName(game, gated.letter)} enters on ${gated.square}`;
  if (kind === "pass" || kind === "castling") return kind;
  if (promotion || kind === "drop") return localName(game, promotion ?? piece);
  return `stays a ${localName(game, piece)}`;
}
