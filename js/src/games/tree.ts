/** Games with their variations and annotations. */

import type * as native from "../../generated/games.js";
import * as check from "../checks.js";
import { INSPECT } from "../inspect.js";
import type { Handle } from "../runtime.js";
import { type Square, squareText, squareTexts } from "../squares.js";
import { BasePosition } from "./base-position.js";
import { Game, gameOf } from "./game.js";
import { games } from "./module.js";
import { type Position, positionOf } from "./position.js";
import { State } from "./state.js";
import type { Arrow, Eval, Move, MoveLike, Notation } from "./values.js";
import { moveText } from "./values.js";
import type { Variant } from "./variant.js";

interface Annotations {
  comment: string;
  startingComment: string;
  nags: number[];
  clock: number | null;
  emt: number | null;
  eval: [pawns: number | null, mate: number | null, depth: number | null] | null;
  arrows: [string, string, Arrow["color"]][];
}

/** @internal What all the nodes of a tree share. */
export class Shared {
  readonly variant: Variant;
  readonly handle: Handle<native.Tree>;
  /** By their numbers, so that one node is always one object. */
  readonly nodes: Node[] = [];
  /** What has been done to the tree, which is done again if it has to be made again. */
  private readonly changes: ((tree: native.Tree) => unknown)[] = [];

  constructor(variant: Variant, origin: () => native.Tree) {
    const { changes } = this;
    this.variant = variant;
    this.handle = games.keep(() => {
      const tree = origin();
      for (const change of changes) change(tree);
      return tree;
    });
    Object.seal(this);
  }

  change<T>(change: (tree: native.Tree) => T): T {
    return this.handle.use((tree) => {
      const result = change(tree);
      this.changes.push(change);
      return result;
    });
  }

  node(number: number): Node {
    return (this.nodes[number] ??= new Node(this, number));
  }
}

function microseconds(seconds: unknown): bigint | undefined {
  if (seconds === null) return undefined;
  const isTime = typeof seconds === "number" && seconds >= 0 && seconds < 1e12;
  return isTime ? BigInt(Math.round(seconds * 1e6)) : check.refuse("a time is seconds", seconds);
}

function arrowFields(arrow: unknown): string[] {
  if (check.isPlain(arrow)) {
    const { tail, head, color } = check.options(arrow, "tail", "head", "color");
    return [squareText(tail), squareText(head), check.text(color ?? "green", "a colour")];
  }
  const ends = squareTexts(arrow);
  return ends.length === 2 ? [...ends, "green"] : check.refuse("an arrow has two ends", arrow);
}

/** A move of a `GameTree`, with its annotations and the moves that follow it. */
export class Node {
  /** @internal */
  readonly shared: Shared;
  private readonly number: number;

  /** @internal */
  constructor(shared: Shared, number: number) {
    this.shared = shared;
    this.number = number;
  }

  /** The node before, or null for the root. */
  get parent(): Node | null {
    const parent = this.shared.handle.use((it) => it.parent(this.number));
    return parent === undefined ? null : this.shared.node(parent);
  }

  /** The move that leads here, or null for the root. */
  get move(): Move | null {
    return this.number === 0 ? null : this.shared.handle.json((it) => it.move_at(this.number));
  }

  /** The nodes that follow, as a new list. The first goes on with this line. */
  get variations(): Node[] {
    return this.nodes((it) => it.children(this.number));
  }

  /**
   * The comment after the move, without clock, eval and arrows. If a new one holds `[%clk]`,
   * `[%eval]` or arrows, those are set too.
   */
  get comment(): string {
    return this.annotations().comment;
  }

  set comment(text: string) {
    this.shared.change((it) => it.set_comment(this.number, check.text(text, "a comment")));
  }

  /** The comment before the move. */
  get startingComment(): string {
    return this.annotations().startingComment;
  }

  set startingComment(text: string) {
    this.shared.change((it) => it.set_starting_comment(this.number, check.text(text, "a comment")));
  }

  /** The numbers of its glyphs, such as 1 for "!". Assign to change them. */
  get nags(): readonly number[] {
    return Object.freeze(this.annotations().nags);
  }

  set nags(nags: Iterable<number>) {
    const all = Uint16Array.from(check.list(nags, "NAGs"), (nag) => check.whole(nag, "a NAG", 16));
    this.shared.change((it) => it.set_nags(this.number, all));
  }

  /** The next node of this line, or null. */
  next(): Node | null {
    return this.variations[0] ?? null;
  }

  /** The nodes of this line from the next one on. */
  mainline(): Node[] {
    return this.nodes((it) => it.line_after(this.number));
  }

  mainlineMoves(): Move[] {
    return this.mainline().map((node) => node.move!);
  }

  /** The last node of this line. */
  end(): Node {
    return this.mainline().at(-1) ?? this;
  }

  /** The tree that it belongs to. */
  root(): GameTree {
    return this.shared.node(0) as GameTree;
  }

  /** The number of moves that lead here, of both sides together. */
  ply(): number {
    return this.shared.handle.use((it) => it.ply(this.number));
  }

  san(): string {
    return this.shared.handle.use((it) => it.san(this.number));
  }

  uci(): string {
    return this.shared.handle.json<Move>((it) => it.move_at(this.number)).uci;
  }

  /** The position after its move. */
  position(): Position {
    return positionOf(this.shared.variant, () => this.shared.handle.native.position(this.number));
  }

  /** The moves that lead here, as a `Game` of its own. */
  board(): Game {
    const { variant, handle } = this.shared;
    return gameOf(State.ofGame(variant, () => handle.native.game(this.number)));
  }

  /** The seconds left after the move, or null. */
  clock(): number | null {
    return this.annotations().clock;
  }

  setClock(seconds: number | null): void {
    this.shared.change((it) => it.set_clock(this.number, microseconds(seconds)));
  }

  /** The seconds that the move took, or null. */
  emt(): number | null {
    return this.annotations().emt;
  }

  setEmt(seconds: number | null): void {
    this.shared.change((it) => it.set_emt(this.number, microseconds(seconds)));
  }

  /** An engine's verdict from White's side, or null. */
  eval(): Eval | null {
    const fields = this.annotations().eval;
    return fields && { pawns: fields[0], mate: fields[1], depth: fields[2] };
  }

  /** Sets an `Eval`, or a number of pawns, or with null removes it. */
  setEval(value: Partial<Eval> | number | null): void {
    const given = typeof value === "number" ? { pawns: value } : (value ?? {});
    const { pawns = null, mate = null, depth } = check.options(given, "pawns", "mate", "depth");
    const isPawns = typeof pawns === "number" && mate === null;
    const isMate = pawns === null && typeof mate === "number" && Object.is(mate | 0, mate);
    if (value !== null && !isPawns && !isMate) check.refuse("an Eval has pawns or mate", value);
    const plies = check.optional(depth, (it) => check.whole(it, "the depth"));
    this.shared.change((it) => it.set_eval(this.number, pawns, mate, plies));
  }

  /** Its arrows and marked squares. */
  arrows(): Arrow[] {
    return this.annotations().arrows.map(([tail, head, color]) => ({ tail, head, color }));
  }

  setArrows(
    arrows: Iterable<
      { tail: Square; head: Square; color?: Arrow["color"] } | readonly [Square, Square]
    >,
  ): void {
    const fields = check.list(arrows, "the arrows").flatMap(arrowFields);
    this.shared.change((it) => it.set_arrows(this.number, fields));
  }

  /** Adds a move after the others that follow, and returns its node. */
  addVariation(move: MoveLike, options?: { comment?: string }): Node {
    const comment = check.text(check.options(options, "comment").comment ?? "", "a comment");
    const added = this.addLine([move]);
    if (comment) added.comment = comment;
    return added;
  }

  /**
   * Adds moves one after another, and returns the node of the last. They are a list, or one text,
   * which may have comments and variations.
   */
  addLine(moves: string | Iterable<MoveLike>): Node {
    const line = typeof moves === "string" ? moves : check.list(moves, "the moves").map(moveText);
    const add = (it: native.Tree): number =>
      typeof line === "string" ? it.add_text(this.number, line) : it.add_moves(this.number, line);
    return this.shared.node(this.shared.change(add));
  }

  /** Makes its move the first of those that follow its parent. */
  promote(): void {
    this.shared.change((it) => it.promote(this.number));
  }

  /** Takes its move, and all that follow, out of the tree. */
  remove(): void {
    this.shared.change((it) => it.remove(this.number));
  }

  /** @internal */
  [INSPECT](): string {
    return this.number === 0 ? this.root().pgn() : `Node(${this.san()}, at ply ${this.ply()})`;
  }

  private annotations(): Annotations {
    return this.shared.handle.json((it) => it.annotations(this.number));
  }

  private nodes(find: (tree: native.Tree) => Uint32Array): Node[] {
    return Array.from(this.shared.handle.use(find), (number) => this.shared.node(number));
  }
}

function sharedOf(given: unknown): Shared {
  if (given instanceof Shared) return given;
  if (!(given instanceof BasePosition)) {
    check.refuse("give a Game or a Position (readPgn reads PGN)", given);
  }
  const { variant, handle } = given.state.copy();
  return new Shared(variant, () => games.call((it) => new it.Tree(handle.native)));
}

/** A game with its tags, variations and annotations, and the `Node` of its start. */
export class GameTree extends Node {
  /** It begins with the moves of a game, or at a position, or at the start of chess. */
  constructor(game?: BasePosition | null) {
    super(sharedOf(game ?? new Game()), 0);
    this.shared.nodes[0] = this;
  }

  /** Its tags. `setHeader` changes them. */
  get headers(): { readonly [name: string]: string } {
    return Object.freeze(Object.fromEntries(this.shared.handle.json<[]>((it) => it.tags())));
  }

  /** Sets a tag, or with null removes it. */
  setHeader(name: string, value: string | null): void {
    const text = value === null ? null : check.text(value, "a tag's value");
    this.shared.change((it) => it.set_tag(check.text(name, "a tag's name"), text));
  }

  /** The game as PGN. The default is SAN, with comments. */
  pgn(options?: { comments?: boolean; notation?: Notation }): string {
    const { comments, notation = "san" } = check.options(options, "comments", "notation");
    const [hasComments, system] = [
      check.flag(comments, "comments", true),
      check.text(notation, "a notation"),
    ];
    return this.shared.handle.use((it) => it.pgn(hasComments, system));
  }

  override toString(): string {
    return this.pgn();
  }
}
