import type * as native from "../generated/boards.js";
import * as check from "./checks.js";
import type { Handle } from "./runtime.js";
import { corners, Form, type Side, type Square, type Squares } from "./squares.js";
import { squareText, squareTexts, words } from "./squares.js";

/** A diagram, which never changes: each method that adds to it gives a new one. */
export class Picture {
  private readonly handle: Handle<native.Picture>;

  /** @internal */
  constructor(handle: Handle<native.Picture>) {
    this.handle = handle;
  }

  /** The bottom left and the top right of the squares that it shows, as White sees them. */
  get window(): [[bigint, bigint], [bigint, bigint]] {
    const form = new Form([[0n, 0n]]);
    return words(this.handle.use((it) => it.window())).map((text) => form.pair(text)) as never;
  }

  /** The same picture from Black's side. */
  flipped(): Picture {
    return this.changed((it) => it.flipped());
  }

  /** The same picture, with letters in place of the characters of xiangqi, janggi and shogi. */
  lettered(): Picture {
    return this.changed((it) => it.lettered());
  }

  /** The same picture, `width` pixels wide: from 64 to 16,384. */
  resized(width: number): Picture {
    const pixels = check.whole(width, "the width");
    return this.changed((it) => it.resized(pixels));
  }

  /** With a name for screen readers and tooltips. It stays text, whatever it holds. */
  withTitle(title: string): Picture {
    return this.changed((it) => it.with_title(check.text(title, "a title")));
  }

  /** With numbered arrows along `route`, in place of any earlier route. */
  withRoute(route: Iterable<Square>): Picture {
    const squares = squareTexts(route);
    return this.changed((it) => it.with_route(squares));
  }

  /** With a plain arrow for each pair of start and end. */
  withArrows(arrows: Iterable<readonly [Square, Square]>): Picture {
    const ends = check.list(arrows, "the arrows").flatMap((arrow) => {
      const pair = squareTexts(arrow);
      return pair.length === 2 ? pair : check.refuse("an arrow is a pair of squares", arrow);
    });
    return this.changed((it) => it.with_arrows(ends));
  }

  /** With a frame round each of `squares`. */
  withTargets(squares: Squares): Picture {
    const targets = squareTexts(squares);
    return this.changed((it) => it.with_targets(targets));
  }

  /** With a piece on `square`. It is given by its name, in Betza, or as a `Piece`. */
  withPiece(square: Square, piece: string | { betza: string }, side: Side = "white"): Picture {
    const definition = check.text((piece as { betza?: string })?.betza ?? piece, "a piece");
    const place = squareText(square);
    return this.changed((it) => it.with_piece(place, definition, check.side(side)));
  }

  /** Only the squares between two opposite corners. */
  withWindow(window: readonly [Square, Square]): Picture {
    const ends = corners(window).map(squareText);
    return this.changed((it) => it.with_window(ends));
  }

  /** The picture as an SVG document, which needs no fonts. */
  svg(): string {
    return this.handle.use((it) => it.svg());
  }

  /** The picture as text, for up to 65,536 squares. */
  toString(): string {
    return this.handle.use((it) => it.text());
  }

  private changed(change: (picture: native.Picture) => native.Picture): Picture {
    return new Picture(this.handle.derive(change));
  }
}
