/** The picture: which square is where on the screen, and which one is pointed at. */

import { element, setSvg } from "./dom";
import type { Picture, Square } from "./protocol";

/** A place on the screen. */
export interface Spot {
  x: number;
  y: number;
}

/** The file and the rank of a square. They can pass 2^53. */
export interface Point {
  file: bigint;
  rank: bigint;
}

/** The room kept for coordinates and a legend, in multiples of the picture's top margin. */
const MARGINS = 6.5;

/** A square that is pointed at for fewer milliseconds was only on the pointer's way. */
const REST = 200;

export function pointOf(square: Square): Point {
  const [file = "", rank = ""] = square.includes(",")
    ? square.split(",")
    : [square.charCodeAt(0) - 96, square.slice(1)];
  return { file: BigInt(file), rank: BigInt(rank) };
}

export class BoardView {
  readonly frame = element("board");
  picture: Picture | null = null;
  /** The square that was pointed at before the pointer or the focus left the board. */
  lingering: Square | undefined;
  #onPoint: () => void;
  /** It stays on its square when the view changes, until the pointer moves. */
  #cursor: Point | undefined;
  #pointedAt = 0;
  #rested: Square | undefined;
  /** Whether the square pointed at has been clicked, and so was not meant as a target. */
  #isSpent = false;

  constructor(onPoint: () => void) {
    this.#onPoint = onPoint;
    new ResizeObserver(() => this.#drawCursor()).observe(this.frame);
  }

  get cursor(): Point | undefined {
    return this.#cursor && this.shows(this.#cursor) ? this.#cursor : undefined;
  }

  /** The square under the mouse or the keyboard's cursor. */
  get pointed(): Square | undefined {
    return this.cursor && this.nameOf(this.cursor);
  }

  /** The side of a square on the screen. */
  get side(): number {
    return this.#box.width / (this.picture?.files ?? 1) || 1;
  }

  /** Where the squares are on the screen. */
  get #box(): DOMRect {
    return this.#squares?.getBoundingClientRect() ?? new DOMRect();
  }

  show(picture: Picture | null): void {
    const before = this.pointed;
    this.picture = picture;
    this.frame.hidden = !picture;
    setSvg("picture", picture?.svg ?? "");
    this.#fit();
    this.#drawCursor();
    if (this.pointed !== before) this.#onPoint();
  }

  point(point: Point | undefined): void {
    const before = this.pointed;
    this.#cursor = point;
    if (this.pointed === before) return;
    if (before && !this.#isSpent) {
      if (performance.now() - this.#pointedAt >= REST) this.#rested = before;
      this.lingering = this.#rested ?? before;
    }
    [this.#pointedAt, this.#isSpent] = [performance.now(), false];
    this.#drawCursor();
    this.#onPoint();
  }

  /** Forgets the squares that were pointed at before this one. */
  settle(): void {
    this.#rested = this.lingering = undefined;
    this.#isSpent = true;
  }

  /** Ends all pointing, as when the user has said in another way what is wanted. */
  forget(): void {
    this.settle();
    this.#cursor = undefined;
    this.#drawCursor();
  }

  /** A square as the picture labels it. */
  nameOf({ file, rank }: Point): Square {
    return this.picture?.lettered
      ? `${String.fromCharCode(96 + Number(file))}${rank}`
      : `${file},${rank}`;
  }

  /** The square so many columns right of `point` and rows below it. */
  moved(point: Point, columns: number, rows: number): Point {
    const turn = this.picture?.flipped ? -1n : 1n;
    return { file: point.file + turn * BigInt(columns), rank: point.rank - turn * BigInt(rows) };
  }

  /** The square that is so far across and down the picture, from 0 to 1. */
  pointAt({ x, y }: Spot): Point | undefined {
    if (!this.picture || !(x >= 0 && y >= 0 && x < 1 && y < 1)) return undefined;
    const { left, top, files, ranks } = this.picture;
    return this.moved({ file: left, rank: top }, Math.floor(x * files), Math.floor(y * ranks));
  }

  /** How far across and down the squares a place on the screen is. */
  fractionAt({ x, y }: Spot): Spot {
    const box = this.#box;
    return { x: (x - box.left) / box.width, y: (y - box.top) / box.height };
  }

  squareAt(spot: Spot): Square | undefined {
    const point = this.pointAt(this.fractionAt(spot));
    return point && this.nameOf(point);
  }

  shows(point: Point): boolean {
    const [{ x, y }, picture] = [this.#cellOf(point), this.picture];
    return picture !== null && x >= 0 && y >= 0 && x < picture.files && y < picture.ranks;
  }

  /** The letter in a FEN of the piece in hand at `spot`. */
  heldAt({ x, y }: Spot): string | undefined {
    return this.#held.find((slot) => {
      const { left, right, top, bottom } = slot.getBoundingClientRect();
      return x >= left && x < right && y >= top && y < bottom;
    })?.dataset.held;
  }

  /** Shows a copy of a square or a piece in hand under the pointer, or else takes it away. */
  carry(source?: Square, spot?: Spot): void {
    const [carried, squares] = [element("carried"), this.#squares];
    if (!source || !spot || !squares) return carried.replaceChildren();
    if (!carried.hasChildNodes()) {
      const slot = this.#held.find(({ dataset }) => dataset.held === source);
      const { x, y, width } = (slot ?? squares).getBBox();
      const side = slot ? width : width / this.picture!.files;
      const cell = slot ? { x: 0, y: 0 } : this.#cellOf(pointOf(source));
      const copy = squares.ownerSVGElement!.cloneNode(true) as SVGSVGElement;
      copy.setAttribute("viewBox", `${x + cell.x * side} ${y + cell.y * side} ${side} ${side}`);
      carried.append(copy);
    }
    this.#place(carried, { x: spot.x - this.side / 2, y: spot.y - this.side / 2 });
  }

  get #held(): SVGRectElement[] {
    return [...this.frame.querySelectorAll<SVGRectElement>("#picture [data-held]")];
  }

  get #squares(): SVGRectElement | null {
    return this.frame.querySelector("#picture .board");
  }

  /** The column and the row of a square. */
  #cellOf({ file, rank }: Point): Spot {
    const { left = 0n, top = 0n, flipped = false } = this.picture ?? {};
    const turn = flipped ? -1 : 1;
    return { x: turn * Number(file - left), y: turn * Number(top - rank) };
  }

  /** Sizes the picture by its squares, so that they stay put when the legend gains a row. */
  #fit(): void {
    const squares = this.#squares;
    if (!squares) return;
    const height = squares.height.baseVal.value + squares.y.baseVal.value * MARGINS;
    const width = squares.ownerSVGElement!.viewBox.baseVal.width;
    this.frame.style.setProperty("--shape", String(width / height));
  }

  #drawCursor(): void {
    element("cursor").hidden = !this.cursor;
    if (!this.cursor) return;
    const [box, { x, y }] = [this.#box, this.#cellOf(this.cursor)];
    this.#place(element("cursor"), { x: box.left + x * this.side, y: box.top + y * this.side });
  }

  /** Makes `mark` as large as a square, with its top left corner at `spot`. */
  #place(mark: HTMLElement, spot: Spot): void {
    const frame = this.frame.getBoundingClientRect();
    mark.style.left = `${spot.x - frame.left}px`;
    mark.style.top = `${spot.y - frame.top}px`;
    mark.style.width = mark.style.height = `${this.side}px`;
  }
}
