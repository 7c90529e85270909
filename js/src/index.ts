/** Any chess piece on any board: moves, attacks, exact distances and shortest routes. */

export { BaseNavigator } from "./base-navigator.js";
export type { CountOptions, MapOptions, RouteOptions, Run } from "./base-navigator.js";
export type { BoardDescription, BoardOptions, BoardSize, Wrap } from "./descriptions.js";
export { DestrierError, onWarning } from "./errors.js";
export type { ErrorKind, WarningHandler } from "./errors.js";
export type { FileContent } from "./files.js";
export { DistanceMap } from "./map.js";
export type { Summary } from "./map.js";
export { Picture } from "./picture.js";
export type { Side, Square, SquareFor, Squares, NumberFor } from "./squares.js";

// A bundler leaves out the WebAssembly of either half below if nothing of that half is imported.

export { Board } from "./boards/board.js";
export type { BoardLike } from "./boards/board.js";
export { Graph, Tour } from "./boards/graph.js";
export type { Facts, TourOptions, WalkCount, WalkOptions } from "./boards/graph.js";
export { Navigator } from "./boards/navigator.js";
export type { BoardPictureOptions } from "./boards/overlay.js";
export { Piece } from "./boards/piece.js";
export type { Leap, PieceLike, Step } from "./boards/piece.js";
export { color, countRoutes, countTours, countWalks, distance } from "./boards/shortcuts.js";
export { distanceMap, distances, neighbors, route, routes, tour } from "./boards/shortcuts.js";
export type { PieceAndBoard } from "./boards/shortcuts.js";

export { BasePosition } from "./games/base-position.js";
export type { OutcomeOptions, PositionPictureOptions, XrayOptions } from "./games/base-position.js";
export { plyColumns } from "./games/columns.js";
export type { PlyColumns } from "./games/columns.js";
export type { Operands, Operations } from "./games/epd.js";
export { Game } from "./games/game.js";
export type { GameOptions, GamePictureOptions } from "./games/game.js";
export { readPgn, Record } from "./games/pgn.js";
export type { Fault, PgnOptions } from "./games/pgn.js";
export { Planner } from "./games/planner.js";
export { Position } from "./games/position.js";
export type { PositionOptions } from "./games/position.js";
export { GameTree, Node } from "./games/tree.js";
export type { Arrow, Eval, Move, MoveLike, Notation, Outcome, GameResult } from "./games/values.js";
export type { PieceHistory, PieceMove, PieceType, Pin, PlacedPiece } from "./games/values.js";
export { Catalog, decodeText, Variant } from "./games/variant.js";
export type { VariantOptions } from "./games/variant.js";
