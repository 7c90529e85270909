/** Turns the mouse, fingers and keys on the picture into gestures on squares. */

import { element, setSvg, setText } from "./dom";
import type { Picture, Square } from "./protocol";

export interface Gestures {
  /** A click, a tap or Enter. */
  choose(square: Square): void;
  /** The same with Shift. */
  aim?(square: Square): void;
  /** If a drag paints: what to do with each square of a stroke that starts on `square`. */
  brush?(square: Square): ((square: Square) => void) | undefined;
  readonly painting?: boolean;
  readonly pannable?: boolean;
  /** Moves the view right and up by so many squares. */
  pan?(files: number, ranks: number): void;
  zoom?(direction: "in" | "out"): void;
  step?(plies: number): void;
}

interface Place {
  x: number;
  y: number;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A pointer that strays fewer pixels than this still clicks. */
const SLACK = 8;

/** The room kept for coordinates and a legend, in multiples of the picture's top margin. */
const MARGINS = 6.5;

/** The square so many files right of `square` and ranks above it. It must be written `x,y`. */
export function shifted(square: Square, files: number, ranks: number): Square {
  const [x = "", y = ""] = square.split(",");
  return `${BigInt(x) + BigInt(files)},${BigInt(y) + BigInt(ranks)}`;
}

export class BoardView {
  picture: Picture | null = null;
  #frame = element("board");
  #gestures: () => Gestures;
  #onPoint: () => void;
  /** The column and row that are pointed at. */
  #cursor: Place | undefined;
  #pointers = new Map<number, Place>();
  #drag: { anchor: Place; moved: boolean; paint?: (square: Square) => void } | undefined;
  #pinch = 0;
  #wheel = 0;

  constructor(gestures: () => Gestures, onPoint: () => void) {
    this.#gestures = gestures;
    this.#onPoint = onPoint;
    const frame = this.#frame;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#move(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", (event) => this.#release(event));
    frame.addEventListener("pointerleave", () => this.#point(undefined));
    frame.addEventListener("blur", () => this.#point(undefined));
    frame.addEventListener("keydown", (event) => this.#key(event));
    frame.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
  }

  get pointed(): Square | undefined {
    return this.#cursor && this.#squareAt(this.#cursor);
  }

  show(picture: Picture | null): void {
    const { pannable, painting } = this.#gestures();
    const before = this.pointed;
    this.picture = picture;
    this.#frame.hidden = !picture;
    this.#frame.classList.toggle("holds-touch", Boolean(pannable || painting));
    setSvg("picture", picture?.svg ?? "");
    this.#fit();
    this.#drawCursor();
    if (this.pointed !== before) this.#onPoint();
  }

  /** Sizes the picture by its squares, so that they stay put when the legend gains a row. */
  #fit(): void {
    const svg = this.#frame.querySelector("svg");
    const squares = this.#frame.querySelector<SVGRectElement>(".board");
    if (!svg || !squares) return;
    const height = squares.height.baseVal.value + squares.y.baseVal.value * MARGINS;
    this.#frame.style.setProperty("--shape", String(svg.viewBox.baseVal.width / height));
  }

  #squareAt({ x, y }: Place): Square | undefined {
    const picture = this.picture;
    if (!picture || x < 0 || y < 0 || x >= picture.files || y >= picture.ranks) return undefined;
    const turn = picture.flipped ? -1 : 1;
    return shifted(`${picture.left},${picture.top}`, turn * x, -turn * y);
  }

  /** Where the squares are on the screen, and the side of one. */
  #grid(): { box: DOMRect; side: number } {
    const box = this.#frame.querySelector(".board")?.getBoundingClientRect() ?? new DOMRect();
    return { box, side: box.width / (this.picture?.files ?? 1) || 1 };
  }

  #cellUnder({ x, y }: Place): Place {
    const { box, side } = this.#grid();
    return { x: Math.floor((x - box.left) / side), y: Math.floor((y - box.top) / side) };
  }

  #point(cell: Place | undefined): void {
    const before = this.pointed;
    this.#cursor = cell;
    if (this.pointed === before) return;
    this.#drawCursor();
    this.#onPoint();
  }

  #drawCursor(): void {
    const cursor = element("cursor");
    cursor.hidden = !this.pointed;
    if (!this.#cursor) return;
    const { box, side } = this.#grid();
    const frame = this.#frame.getBoundingClientRect();
    cursor.style.left = `${box.left - frame.left + this.#cursor.x * side}px`;
    cursor.style.top = `${box.top - frame.top + this.#cursor.y * side}px`;
    cursor.style.width = cursor.style.height = `${side}px`;
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0) return;
    const place = { x: event.clientX, y: event.clientY };
    this.#frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, place);
    if (this.#pointers.size > 1) {
      this.#drag = undefined;
      this.#pinch = this.#spread();
      return;
    }
    const square = this.#squareAt(this.#cellUnder(place));
    const paint = square && !event.shiftKey ? this.#gestures().brush?.(square) : undefined;
    this.#drag = { anchor: place, moved: false, paint };
    if (square) paint?.(square);
  }

  #move(event: PointerEvent): void {
    const place = { x: event.clientX, y: event.clientY };
    if (this.#pointers.has(event.pointerId)) this.#pointers.set(event.pointerId, place);
    const drag = this.#drag;
    if (this.#pointers.size > 1) {
      const ratio = this.#spread() / this.#pinch;
      if (ratio > 0.75 && ratio < 1.33) return;
      this.#pinch = this.#spread();
      this.#gestures().zoom?.(ratio > 1 ? "in" : "out");
    } else if (drag?.paint) {
      this.#stroke(drag.anchor, place, drag.paint);
      drag.anchor = place;
    } else if (drag && this.#gestures().pannable) {
      const [right, down] = [place.x - drag.anchor.x, place.y - drag.anchor.y];
      drag.moved ||= Math.hypot(right, down) > SLACK;
      const { side } = this.#grid();
      const [files, ranks] = [Math.round(right / side), Math.round(down / side)];
      if (!drag.moved || (files === 0 && ranks === 0)) return;
      drag.anchor = { x: drag.anchor.x + files * side, y: drag.anchor.y + ranks * side };
      this.#point(undefined);
      this.#gestures().pan?.(-files, ranks);
    } else if (event.pointerType !== "touch") {
      this.#point(this.#cellUnder(place));
    }
  }

  /** Paints every square on the way, since a quick hand skips some. */
  #stroke(from: Place, to: Place, paint: (square: Square) => void): void {
    const steps = Math.ceil((2 * Math.hypot(to.x - from.x, to.y - from.y)) / this.#grid().side);
    for (let step = 1; step <= steps; step++) {
      const along = (axis: "x" | "y") => from[axis] + ((to[axis] - from[axis]) * step) / steps;
      const square = this.#squareAt(this.#cellUnder({ x: along("x"), y: along("y") }));
      if (square) paint(square);
    }
  }

  #release(event: PointerEvent): void {
    const drag = this.#drag;
    this.#pointers.delete(event.pointerId);
    this.#drag = undefined;
    if (drag && !drag.moved && !drag.paint && event.type === "pointerup") {
      this.#activate(this.#cellUnder({ x: event.clientX, y: event.clientY }), event.shiftKey);
    }
  }

  #activate(cell: Place, withShift: boolean): void {
    const [square, gestures] = [this.#squareAt(cell), this.#gestures()];
    if (!square) return;
    if (withShift && gestures.aim) gestures.aim(square);
    else (gestures.brush?.(square) ?? gestures.choose.bind(gestures))(square);
  }

  #spread(): number {
    const [a, b] = this.#pointers.values();
    return a && b ? Math.hypot(a.x - b.x, a.y - b.y) : 0;
  }

  #scroll(event: WheelEvent): void {
    if (!this.#gestures().pannable) return;
    event.preventDefault();
    this.#wheel += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    if (Math.abs(this.#wheel) < 80) return;
    this.#gestures().zoom?.(this.#wheel < 0 ? "in" : "out");
    this.#wheel = 0;
  }

  #key(event: KeyboardEvent): void {
    const [picture, gestures, arrow] = [this.picture, this.#gestures(), ARROWS[event.key]];
    if (!picture || event.ctrlKey || event.metaKey || event.altKey) return;
    const middle = { x: picture.files >> 1, y: picture.ranks >> 1 };
    const cursor = this.pointed && this.#cursor ? this.#cursor : middle;
    if (arrow) {
      const next = { x: cursor.x + arrow[0], y: cursor.y + arrow[1] };
      if (this.#squareAt(next)) this.#point(next);
      else if (gestures.pannable) gestures.pan?.(arrow[0], -arrow[1]);
      setText("cursor-name", this.pointed ?? "");
    } else if (event.key === "Enter" || event.key === " ") {
      this.#point(cursor);
      this.#activate(cursor, event.shiftKey);
    } else if ("+=-".includes(event.key) && gestures.zoom) {
      gestures.zoom(event.key === "-" ? "out" : "in");
    } else if (event.key.startsWith("Page") && gestures.step) {
      gestures.step(event.key === "PageUp" ? -1 : 1);
    } else {
      return;
    }
    event.preventDefault();
  }
}
