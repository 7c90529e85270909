/** Turns the mouse, fingers and keys on the picture into gestures on squares. */

import { type BoardView, type Point, pointOf, type Spot } from "./board";
import { setText } from "./dom";
import type { Square } from "./protocol";

/** A square that stays where it is: so far across and down the picture, from 0 to 1. */
export interface Anchor {
  point: Point;
  fraction: Spot;
}

/** One drag that paints. */
export interface Stroke {
  paint(square: Square): void;
  undo(): void;
}

/** Where the picture has hands, the letter of a piece in one comes in place of a square. */
export interface Gestures {
  /** A click, a tap or Enter. */
  choose(square: Square): void;
  /** The same with Shift. */
  aim?(square: Square): void;
  /** If a drag paints: the stroke that starts on `square`. */
  stroke?(square: Square): Stroke | undefined;
  /** Whether a drag from `square` carries a piece. `lift` begins that, and `drop` ends it. */
  carries?(square: Square): boolean;
  lift?(square: Square): void;
  drop?(from: Square, to: Square): void;
  readonly pannable?: boolean;
  /** Moves the view right and up by so many squares. */
  pan?(files: number, ranks: number): void;
  readonly zoomable?: boolean;
  zoom?(direction: "in" | "out", anchor?: Anchor): void;
  step?(plies: number): void;
  /** Where the keyboard's cursor first shows. The default is the middle. */
  readonly home?: Square | null;
  /** What stands on `square`, for a screen reader. */
  contents?(square: Square): string | undefined;
}

/** One pointer, from its press on. */
interface Drag {
  square: Square | undefined;
  /** Where it was when it last had an effect. */
  spot: Spot;
  hasMoved: boolean;
  stroke: Stroke | undefined;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A pointer that strays fewer pixels than this still clicks. */
const SLACK = 8;

function spotOf(event: { clientX: number; clientY: number }): Spot {
  return { x: event.clientX, y: event.clientY };
}

function apart(a: Spot, b: Spot): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function between(a: Spot, b: Spot, part: number): Spot {
  return { x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part };
}

export class GestureReader {
  #board: BoardView;
  #gestures: () => Gestures;
  #pointers = new Map<number, Spot>();
  #drag: Drag | undefined;
  #mouse: Spot | undefined;
  #pinch = 0;
  #wheel = 0;

  constructor(board: BoardView, gestures: () => Gestures) {
    this.#board = board;
    this.#gestures = gestures;
  }

  listen(): void {
    const { frame } = this.#board;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#move(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", (event) => this.#release(event));
    frame.addEventListener("pointerleave", () => this.#leave());
    frame.addEventListener("blur", () => this.#board.point(undefined));
    frame.addEventListener("keydown", (event) => this.#key(event));
    frame.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    frame.addEventListener("touchstart", (event) => this.#touch(event), { passive: false });
  }

  /** Keeps the page from scrolling where a finger has work to do. The press has come before. */
  #touch(event: TouchEvent): void {
    const [gestures, { square, stroke } = {} as Partial<Drag>] = [this.#gestures(), this.#drag];
    const isPinch = event.touches.length > 1 && gestures.zoomable;
    if (isPinch || stroke || gestures.pannable || (square && gestures.carries?.(square))) {
      event.preventDefault();
    }
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0) return;
    const spot = spotOf(event);
    this.#board.frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, spot);
    if (this.#pointers.size > 1) {
      // The first finger of a pinch lands early, and may have painted already.
      if (this.#drag?.hasMoved) this.#drag.stroke?.undo();
      this.#endDrag();
      this.#pinch = apart(...this.#fingers);
      return;
    }
    const square = this.#sourceAt(spot);
    const stroke = square && !event.shiftKey ? this.#gestures().stroke?.(square) : undefined;
    this.#drag = { square, spot, hasMoved: false, stroke };
  }

  #move(event: PointerEvent): void {
    const spot = spotOf(event);
    if (this.#pointers.has(event.pointerId)) this.#pointers.set(event.pointerId, spot);
    if (this.#pointers.size > 1) return this.#spread();
    if (this.#drag && (this.#drag.hasMoved || apart(spot, this.#drag.spot) > SLACK)) {
      if (this.#dragTo(this.#drag, spot)) return;
    }
    // A browser also tells of a mouse that rests, when something changes under it.
    if (event.pointerType === "touch" || (this.#mouse && apart(spot, this.#mouse) < 1)) return;
    this.#mouse = spot;
    this.#board.point(this.#board.pointAt(this.#board.fractionAt(spot)));
  }

  /** Whether the drag does anything. */
  #dragTo(drag: Drag, spot: Spot): boolean {
    const [board, gestures, { square, stroke }] = [this.#board, this.#gestures(), drag];
    if (stroke) {
      // Every square on the way is painted, since a quick hand skips some.
      const steps = Math.min(Math.ceil((2 * apart(drag.spot, spot)) / board.side), 1000);
      for (let step = 0; step <= steps; step++) {
        const passed = board.squareAt(between(drag.spot, spot, step / (steps || 1)));
        if (passed) stroke.paint(passed);
      }
      drag.spot = spot;
    } else if (gestures.pannable) {
      const { side } = board;
      const files = Math.round((spot.x - drag.spot.x) / side);
      const ranks = Math.round((spot.y - drag.spot.y) / side);
      drag.spot = { x: drag.spot.x + files * side, y: drag.spot.y + ranks * side };
      board.point(undefined);
      if (files !== 0 || ranks !== 0) gestures.pan?.(-files, ranks);
    } else if (square && gestures.drop) {
      if (!drag.hasMoved) gestures.lift?.(square);
      if (gestures.carries?.(square)) board.carry(square, spot);
      board.point(board.pointAt(board.fractionAt(spot)));
    } else {
      return false;
    }
    drag.hasMoved = true;
    return true;
  }

  #release(event: PointerEvent): void {
    const drag = this.#endDrag();
    this.#pointers.delete(event.pointerId);
    const square = this.#sourceAt(spotOf(event));
    if (!drag || !square || event.type !== "pointerup") return;
    if (!drag.hasMoved) this.#activate(square, event.shiftKey);
    else if (drag.square) this.#gestures().drop?.(drag.square, square);
  }

  #sourceAt(spot: Spot): Square | undefined {
    return this.#board.squareAt(spot) ?? this.#board.heldAt(spot);
  }

  #endDrag(): Drag | undefined {
    const drag = this.#drag;
    this.#drag = undefined;
    this.#board.carry();
    return drag;
  }

  #leave(): void {
    this.#mouse = undefined;
    this.#board.point(undefined);
  }

  #activate(square: Square, withShift: boolean): void {
    const gestures = this.#gestures();
    const stroke = gestures.stroke?.(square);
    if (withShift && gestures.aim) gestures.aim(square);
    else if (stroke) stroke.paint(square);
    else gestures.choose(square);
    this.#board.settle();
  }

  get #fingers(): [Spot, Spot] {
    return [...this.#pointers.values()].slice(0, 2) as [Spot, Spot];
  }

  #spread(): void {
    const ratio = apart(...this.#fingers) / this.#pinch;
    if (ratio > 0.75 && ratio < 1.33) return;
    this.#pinch = apart(...this.#fingers);
    this.#zoom(ratio > 1 ? "in" : "out", between(...this.#fingers, 0.5));
  }

  #scroll(event: WheelEvent): void {
    if (!this.#gestures().zoomable) return;
    event.preventDefault();
    this.#wheel += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    if (Math.abs(this.#wheel) < 80) return;
    this.#zoom(this.#wheel < 0 ? "in" : "out", spotOf(event));
    this.#wheel = 0;
  }

  #zoom(direction: "in" | "out", spot: Spot): void {
    const fraction = this.#board.fractionAt(spot);
    const under = this.#board.pointAt(fraction);
    const point = under && (this.#board.cursor ?? under);
    this.#gestures().zoom?.(direction, point && { point, fraction });
  }

  #key(event: KeyboardEvent): void {
    const [board, gestures, arrow] = [this.#board, this.#gestures(), ARROWS[event.key]];
    const home = gestures.home ? pointOf(gestures.home) : board.pointAt({ x: 0.5, y: 0.5 });
    if (!home || event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      const next = board.moved(board.cursor ?? home, ...arrow);
      const pans = !board.shows(next) && gestures.pannable;
      if (pans) gestures.pan?.(arrow[0], -arrow[1]);
      this.#moveCursor(board.shows(next) || pans ? next : (board.cursor ?? home));
    } else if (event.key === "Enter" || event.key === " ") {
      if (board.pointed) this.#activate(board.pointed, event.shiftKey);
      else this.#moveCursor(home);
    } else if ("+=-".includes(event.key) && gestures.zoomable) {
      gestures.zoom?.(event.key === "-" ? "out" : "in");
    } else if (event.key.startsWith("Page") && gestures.step) {
      gestures.step(event.key === "PageUp" ? -1 : 1);
    } else {
      return;
    }
    event.preventDefault();
  }

  #moveCursor(point: Point): void {
    const square = this.#board.nameOf(point);
    this.#board.point(point);
    const contents = this.#gestures().contents?.(square);
    setText("cursor-name", contents ? `${square}, ${contents}` : square);
  }
}
