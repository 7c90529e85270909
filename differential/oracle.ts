// Tells what Fairy-Stockfish makes of each position of some games.
//
// Usage: node oracle.js VARIANTS.ini GAMES.tsv
// A game is a line of four fields: variant, "960" or nothing, FEN or nothing, and UCI moves.
// For each position it prints a line of fields, and after each game an empty line.

import { readFileSync } from "node:fs";
import type { Board, FairyStockfish, ModuleOptions } from "ffish";

function describe(ffish: FairyStockfish, board: Board, fresh: Board, next: string | undefined): string {
  const legal = board.legalMoves();
  const isLegal = next !== undefined && legal.split(" ").includes(next);
  // While it plays, Fairy-Stockfish misses some checks that it finds when it reads a FEN.
  fresh.setFen(board.fen());
  return [
    board.fen(),
    legal,
    isLegal ? board.sanMove(next) : "",
    isLegal ? board.sanMove(next, ffish.Notation.XIANGQI_WXF) : "",
    fresh.isCheck(),
    board.isInsufficientMaterial(),
    board.result(false),
    board.result(true),
  ].join("\t");
}

function replay(ffish: FairyStockfish, game: string): string {
  const [variant = "", castling, fen = "", line = ""] = game.split("\t");
  const board = new ffish.Board(variant, fen || ffish.startingFen(variant), castling === "960");
  const fresh = new ffish.Board(variant, board.fen(), board.is960());
  const moves = line.split(" ").filter(Boolean);
  const lines = [describe(ffish, board, fresh, moves[0])];
  for (const [ply, move] of moves.entries()) {
    if (!board.push(move)) break;
    lines.push(describe(ffish, board, fresh, moves[ply + 1]));
  }
  board.delete();
  fresh.delete();
  return lines.join("\n") + "\n\n";
}

async function main(): Promise<void> {
  const [ini = "", games = ""] = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));
  // Where fetch exists, the package tries to load its WebAssembly file as a URL.
  Reflect.deleteProperty(globalThis, "fetch");
  const ffish = (await import("ffish")).default as unknown as FairyStockfish & ModuleOptions;
  ffish.onRuntimeInitialized = () => {
    ffish.loadVariantConfig(ini);
    for (const game of games.split("\n").filter(Boolean)) {
      process.stdout.write(replay(ffish, game));
    }
  };
}

void main();
