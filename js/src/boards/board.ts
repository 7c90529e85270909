import type * as native from "../../generated/boards.js";
import * as check from "../checks.js";
import type { BoardDescription, BoardOptions, BoardSize, Wrap } from "../descriptions.js";
import { DestrierError } from "../errors.js";
import { allBytes, type FileContent, Source } from "../files.js";
import type { Picture } from "../picture.js";
import { Handle } from "../runtime.js";
import { Form, type Square, squareText, squareTexts, words } from "../squares.js";
import { boards } from "./module.js";
import { type BoardPictureOptions, drawBoard } from "./overlay.js";

export type BoardLike = Board | BoardSize | BoardDescription;

type BoardHandle = Handle<native.Board>;

function sizeText(size: unknown): string {
  if (typeof size === "string" && /^(\w+\/){2}/.test(size)) {
    const message = "a board has no pieces, only squares\nhelp: a FEN is for a position or a game";
    throw new DestrierError("malformed", message);
  }
  if (typeof size === "string") return size;
  const sides = Array.isArray(size) ? size : [size, size];
  if (sides.length !== 2 || sides.some((side) => typeof side === "object")) {
    check.refuse('a board is a size such as "10x8" or [10, 8], or a Board', size);
  }
  return sides.map((side) => check.big(side, "the side of a board", 64)).join("x");
}

function handleOf(given: unknown): BoardHandle {
  if (given instanceof Handle) return given;
  if (given instanceof Board) return given.handle;
  if (check.isPlain(given)) {
    const { size, ...options } = check.options(given, "size", "blocked", "wrap", "marks");
    return changed(handleOf(size), options);
  }
  const size = sizeText(given ?? "8x8");
  return boards.keep((it) => it.Board.of_size(size));
}

function changed(board: BoardHandle, { blocked, wrap, marks }: BoardOptions): BoardHandle {
  if ((blocked ?? wrap ?? marks ?? null) === null) return board;
  const squares = check.optional(blocked, squareTexts) ?? [];
  const edges = check.optional(wrap, (it) => check.text(it, "wrap"));
  if (marks && !check.isPlain(marks)) check.refuse('marks are an object like { K: "a1" }', marks);
  const letters = Object.keys(marks ?? {}).map((letter) =>
    [...letter].length === 1 ? letter : check.refuse("a mark is one letter", letter),
  );
  const marked = Object.values(marks ?? {}).map(squareText);
  return board.derive((it) => it.changed(squares, edges, letters.join(""), marked));
}

/**
 * A rectangle with a1 in its corner, or the infinite plane, with some squares blocked. It never
 * changes. Iterating gives every square, blocked or not, top rank first.
 */
export class Board {
  /** @internal */
  readonly handle: BoardHandle;

  /** The default is 8x8. The options add to a board that has blocks or marks already. */
  constructor(size?: BoardLike | null, options?: BoardOptions) {
    this.handle = changed(handleOf(size), check.options(options, "blocked", "wrap", "marks"));
  }

  /** The board of rows, top rank first, that are true or 1 at each blocked square. */
  static fromMask(mask: Iterable<ArrayLike<boolean | number>>): Board {
    const rows = check.list(mask, "the rows of a mask") as ArrayLike<unknown>[];
    const files = rows[0]?.length ?? 0;
    const cells = new Uint8Array(check.whole(files * rows.length, "the mask", 29));
    rows.forEach((row, y) => {
      if (typeof row !== "object" || row?.length !== files) {
        check.refuse(`row ${y} of the mask is a list as long as the first`, row);
      }
      for (let x = 0; x < files; x++) {
        const cell = row[x];
        if (cell === true || cell === 1) cells[y * files + x] = 1;
        else if (cell !== false && cell !== 0) check.refuse(`mask[${y}][${x}] is 0 or 1`, cell);
      }
    });
    const ranks = rows.length;
    return new Board(boards.keep((it) => it.Board.of_mask(files, ranks, cells)) as never);
  }

  /**
   * Reads rows of `.` and `#`, or a Moving AI map. A letter that stands once becomes one of the
   * `marks`. `walls` names other blocked characters, such as "1" or "X"; all the rest are then free.
   */
  static fromFile(content: FileContent, options?: { walls?: string }): Board {
    const walls = check.optional(check.options(options, "walls").walls, (it) =>
      check.text(it, "walls"),
    );
    const bytes = allBytes(content);
    return new Board(boards.keep((it) => it.Board.of_file(new Source(bytes), walls)) as never);
  }

  /** The number of files and of ranks, or null for the infinite board. */
  get size(): [files: number, ranks: number] | null {
    const sides = this.sides();
    if (sides?.some((side) => !Number.isSafeInteger(Number(side)))) {
      const help = "toString() has the size as text";
      throw new DestrierError("limit", `the size is too large for numbers\nhelp: ${help}`);
    }
    return sides && (sides.map(Number) as [number, number]);
  }

  get wrap(): Wrap {
    return this.handle.use((it) => it.wrap()) as Wrap;
  }

  /** The letters that name squares. */
  get marks(): { [letter: string]: string } {
    return Object.fromEntries(this.handle.json<string[][]>((it) => it.marks()));
  }

  /** The blocked squares, by file and then by rank. */
  get blocked(): string[] {
    return words(this.handle.use((it) => it.blocked()));
  }

  isBlocked(square: Square): boolean {
    return this.handle.use((it) => it.is_blocked(squareText(square)));
  }

  /** Whether `square` is on the board, blocked or not. */
  has(square: Square): boolean {
    return this.handle.use((it) => it.has(squareText(square)));
  }

  /** A square of the board as its pictures label it: `g2`, or past 26 files, `7,2`. */
  nameOf(square: Square): string {
    return this.handle.use((it) => it.name(squareText(square)));
  }

  /** The file and the rank of any square or mark. */
  coordinates(square: Square): [bigint, bigint] {
    return new Form([[0n]]).pair(this.handle.use((it) => it.coordinates(squareText(square))));
  }

  /** The rows that `fromMask` takes. */
  toMask(): boolean[][] {
    const cells = this.handle.use((it) => it.mask());
    const [files, ranks] = this.size!;
    const row = (_: unknown, y: number): boolean[] =>
      Array.from(cells.subarray(y * files, (y + 1) * files), Boolean);
    return Array.from({ length: ranks }, row);
  }

  /** A picture, with any route and values of your own. Of a large board it shows the part in use. */
  picture(options?: BoardPictureOptions): Picture {
    return drawBoard(this.handle, options);
  }

  [Symbol.iterator](): IterableIterator<string> {
    return words(this.handle.use((it) => it.squares())).values();
  }

  /** Its size: `10x8` or `infinite`. */
  toString(): string {
    return this.sides()?.join("x") ?? "infinite";
  }

  private sides(): string[] | null {
    return this.handle.json((it) => it.size());
  }
}
