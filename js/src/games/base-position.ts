import type * as native from "../../generated/games.js";
import * as check from "../checks.js";
import type { Wrap } from "../descriptions.js";
import { INSPECT } from "../inspect.js";
import { Picture } from "../picture.js";
import { type Side, type Square, squareText, words } from "../squares.js";
import { type Operands, writeEpd } from "./epd.js";
import type { State } from "./state.js";
import type { Move, MoveLike, Notation, Outcome, Pin, PlacedPiece, GameResult } from "./values.js";
import { moveText } from "./values.js";
import type { Variant } from "./variant.js";

export interface XrayOptions {
  /** Whether the pieces that are lined up behind an attacker count too. */
  xray?: boolean;
}

export interface OutcomeOptions {
  /** Whether endings that must be claimed count, even if that needs one more move. */
  claimDraw?: boolean;
}

export interface PositionPictureOptions {
  arrows?: Iterable<readonly [Square, Square]>;
  route?: Iterable<Square>;
  /** Whether to shade the squares by each side's attackers. */
  control?: boolean;
}

/** The most objects of moves that are kept for one variant. */
const MAX_KEPT_MOVES = 1 << 16;

function xrayOf(options: XrayOptions | undefined): boolean {
  return check.flag(check.options(options, "xray").xray, "xray");
}

/** The questions that both a `Position` and a `Game` answer. */
export abstract class BasePosition {
  /** @internal */
  state: State;

  /** @internal */
  protected constructor(state: State) {
    this.state = state;
  }

  get variant(): Variant {
    return this.state.variant;
  }

  /** The side to move. */
  get turn(): Side {
    return this.use((it) => it.turn()) as Side;
  }

  /** The square on which a capture en passant is legal, or null. */
  get epSquare(): string | null {
    return this.use((it) => it.en_passant_square()) ?? null;
  }

  /** The squares of the rooks that have the right to castle. */
  get castlingRights(): string[] {
    const rooks = (side: Side): (string | undefined)[] =>
      [true, false].map((kingside) => this.castlingRook(side, kingside));
    return [...rooks("white"), ...rooks("black")].filter((rook) => rook !== undefined);
  }

  /** The plies since the last capture or pawn move. */
  get halfmoveClock(): number {
    return this.use((it) => it.halfmove_clock());
  }

  /** The number of the move, counted from 1. */
  get fullmoveNumber(): number {
    return this.use((it) => it.fullmove_number());
  }

  /** The board, with the walls as its blocked squares. `Board` and `Navigator` take it. */
  get board(): { size: [files: number, ranks: number]; blocked: string[]; wrap: Wrap } {
    const [blocked, wrap] = this.json<[string[], Wrap]>((it) => it.board());
    return { size: [this.variant.files, this.variant.ranks], blocked, wrap };
  }

  /** Whether `side` has a right to castle. It need not be able to now. */
  hasCastlingRights(side: Side): boolean {
    return this.hasKingsideCastlingRights(side) || this.hasQueensideCastlingRights(side);
  }

  hasKingsideCastlingRights(side: Side): boolean {
    return this.castlingRook(side, true) !== undefined;
  }

  hasQueensideCastlingRights(side: Side): boolean {
    return this.castlingRook(side, false) !== undefined;
  }

  /** The legal moves. */
  legalMoves(): Move[];
  /** The legal moves as text, in the same order. */
  legalMoves(notation: Notation): string[];
  legalMoves(notation?: Notation): Move[] | string[] {
    if (notation === undefined) return this.listed(undefined);
    return words(this.use((it) => it.written_moves(check.text(notation, "a notation"))));
  }

  /** The legal moves of the piece on `square`. */
  movesFrom(square: Square): Move[] {
    return this.listed(squareText(square));
  }

  /** The position as FEN. It names an en passant square only if the capture is legal. */
  fen(): string {
    return this.use((it) => it.fen());
  }

  /** The FEN with castling rights as the files of the rooks. */
  shredderFen(): string {
    return this.use((it) => it.shredder_fen());
  }

  /** The position as SFEN, in shogi and its variants. */
  sfen(): string {
    return this.use((it) => it.sfen());
  }

  /** The FEN without its counters, and then the operations, as in `epd({ bm: "Nf3", id: "a" })`. */
  epd(operations: { [opcode: string]: Operands } = {}): string {
    return writeEpd(this.state.handle, operations);
  }

  /** A 64-bit hash of what counts for repetition. Another release may differ, so store `epd()`. */
  key(): bigint {
    return this.use((it) => it.key());
  }

  /** Planes of 0 and 1, top rank first: White's types of piece, then Black's. In chess, 12×8×8. */
  planes(): Uint8Array {
    return this.use((it) => it.planes());
  }

  /** What shows that no game can lead here, as sentences: a missing king, and the like. */
  problems(): string[] {
    return this.json((it) => it.problems());
  }

  /** Whether there are no `problems`. */
  isValid(): boolean {
    return this.problems().length === 0;
  }

  /** How many pieces `side` holds, by their capital letter. */
  hand(side: Side): { [letter: string]: number } {
    return Object.fromEntries(this.json<[string, number][]>((it) => it.hand(check.side(side))));
  }

  /** The legal move that `text` names in any notation. Only "iccs" has to be named. */
  parseMove(text: string, notation: Notation = "san"): Move {
    return this.json((it) => it.parse_move(moveText(text), check.text(notation, "a notation")));
  }

  /** The legal move that `san` names. Long algebraic notation and UCI are read too. */
  parseSan(san: string): Move {
    return this.parseMove(san);
  }

  parseUci(uci: string): Move {
    return this.parseMove(uci);
  }

  writeMove(move: MoveLike, notation: Notation): string {
    return this.use((it) => it.write_move(moveText(move), check.text(notation, "a notation")));
  }

  /** A legal move in SAN. For all of them, `legalMoves("san")` is far quicker. */
  san(move: MoveLike): string {
    return this.use((it) => it.san(moveText(move)));
  }

  isLegal(move: MoveLike): boolean {
    return this.use((it) => it.is_legal(moveText(move)));
  }

  givesCheck(move: MoveLike): boolean {
    return this.use((it) => it.gives_check(moveText(move)));
  }

  isCapture(move: MoveLike): boolean {
    return this.use((it) => it.is_capture(moveText(move)));
  }

  /** The piece that a legal move captures, or null. */
  capturedPiece(move: MoveLike): PlacedPiece | null {
    return this.json((it) => it.captured_piece(moveText(move)));
  }

  pieceAt(square: Square): PlacedPiece | null {
    return this.json((it) => it.piece_at(squareText(square)));
  }

  /** All pieces, by the name of their square. */
  pieceMap(): Map<string, PlacedPiece> {
    const pieces = this.json<PlacedPiece[]>((it) => it.all_pieces());
    return new Map(pieces.map((piece) => [piece.square, piece]));
  }

  /** The squares of the pieces of `side` that have the letter or the name `piece`. */
  pieces(piece: string, side: Side): string[] {
    return this.json((it) => it.squares_of(check.text(piece, "a piece"), check.side(side)));
  }

  /** The squares of all kings of `side` that can be in check. Those of antichess cannot. */
  kings(side: Side): string[] {
    return this.json((it) => it.kings(check.side(side)));
  }

  /** The square of the king of `side`, or null unless it has exactly one. */
  king(side: Side): string | null {
    const [king = null, other] = this.kings(side);
    return other === undefined ? king : null;
  }

  /** The squares that the piece on `square` attacks. */
  attacks(square: Square): string[] {
    return this.json((it) => it.attacks(squareText(square)));
  }

  /** The pieces of `side` that attack `square`. */
  attackers(side: Side, square: Square, options?: XrayOptions): PlacedPiece[] {
    return this.json((it) => it.attackers(check.side(side), squareText(square), xrayOf(options)));
  }

  isAttackedBy(side: Side, square: Square): boolean {
    return this.attackers(side, square).length > 0;
  }

  /** The pieces that give check to the side to move. */
  checkers(): PlacedPiece[] {
    return this.json((it) => it.checkers());
  }

  /** The pins against the kings of `side`. */
  pins(side: Side): Pin[] {
    type Row = [PlacedPiece, PlacedPiece, PlacedPiece];
    const rows = this.json<Row[]>((it) => it.pins(check.side(side)));
    return rows.map(([pinned, pinner, king]) => ({ pinned, pinner, king }));
  }

  /** Whether the piece on `square` is pinned to a king of `side`. */
  isPinned(side: Side, square: Square): boolean {
    const name = this.pieceAt(square)?.square;
    return this.pins(side).some((pin) => pin.pinned.square === name);
  }

  /** The number of attackers of `side` for each square, rank by rank from the top. */
  control(side: Side, options?: XrayOptions): number[][] {
    return this.json((it) => it.control(check.side(side), xrayOf(options)));
  }

  isCheck(): boolean {
    return this.use((it) => it.is_check());
  }

  isCheckmate(): boolean {
    return this.use((it) => it.is_checkmate());
  }

  isStalemate(): boolean {
    return this.use((it) => it.is_stalemate());
  }

  /** Whether neither side can ever win. */
  isInsufficientMaterial(): boolean {
    return this.use((it) => it.is_insufficient_material());
  }

  /** How the game has ended, or null. */
  outcome(options?: OutcomeOptions): Outcome | null {
    const claimDraw = check.flag(check.options(options, "claimDraw").claimDraw, "claimDraw");
    return this.json((it) => it.outcome(claimDraw) ?? "null");
  }

  isGameOver(options?: OutcomeOptions): boolean {
    return this.outcome(options) !== null;
  }

  /** The score, or "*" while the game goes on. */
  result(options?: OutcomeOptions): GameResult | "*" {
    return this.outcome(options)?.result ?? "*";
  }

  /** Whose turn it is, or how the game has ended, in words: "black to move, in check". */
  status(): string {
    return this.use((it) => it.status());
  }

  /** The number of sequences of `depth` legal moves. */
  perft(depth: number): bigint {
    return this.use((it) => it.perft(check.whole(depth, "the depth")));
  }

  /** The `perft` count after each first move, by its UCI. */
  divide(depth: number): Map<string, bigint> {
    const parts = this.json<[string, string][]>((it) => it.divide(check.whole(depth, "the depth")));
    return new Map(parts.map(([move, count]) => [move, BigInt(count)]));
  }

  picture(options?: PositionPictureOptions): Picture {
    return this.drawn(check.options(options, "arrows", "route", "control"), undefined, false);
  }

  /** A picture of each side's attackers of every square. */
  controlPicture(options?: XrayOptions): Picture {
    const xray = xrayOf(options);
    return new Picture(
      this.state.copy().handle.derive((it) => it.picture(null, false, true, xray)),
    );
  }

  /** A diagram as text. */
  toString(): string {
    return this.picture().toString();
  }

  /** @internal */
  [INSPECT](): string {
    return `${this.constructor.name}(${this.variant}: ${this.fen()})`;
  }

  /** @internal With the history of the piece that stands on `followed`, or that began there. */
  protected drawn(
    { arrows, route, control }: PositionPictureOptions,
    followed: string | undefined,
    isOrigin: boolean,
  ): Picture {
    const hasControl = check.flag(control, "control");
    const { handle } = this.state.copy();
    const picture = new Picture(
      handle.derive((it) => it.picture(followed, isOrigin, hasControl, false)),
    );
    const withArrows = arrows ? picture.withArrows(arrows) : picture;
    return route ? withArrows.withRoute(route) : withArrows;
  }

  /** @internal */
  protected use<T>(work: (game: native.Game) => T): T {
    return this.state.handle.use(work);
  }

  /** @internal */
  protected json<T>(work: (game: native.Game) => string): T {
    return this.state.handle.json(work);
  }

  private castlingRook(side: Side, kingside: boolean): string | undefined {
    return this.use((it) => it.castling_rook(check.side(side), kingside));
  }

  private listed(from: string | undefined): Move[] {
    const [kept, keys] = [this.variant.loaded.moves, words(this.use((it) => it.move_keys(from)))];
    const known = keys.map((key) => kept.get(key));
    if (!known.includes(undefined)) return known as Move[];
    if (kept.size > MAX_KEPT_MOVES) kept.clear();
    return this.json<Move[]>((it) => it.moves(from)).map((move, index) => {
      Object.freeze(move.gated);
      kept.set(keys[index]!, known[index] ?? Object.freeze(move));
      return known[index] ?? move;
    });
  }
}
