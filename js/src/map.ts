import type * as native from "../generated/boards.js";
import * as check from "./checks.js";
import { Picture } from "./picture.js";
import type { Handle } from "./runtime.js";
import { type Form, type Square, type SquareFor, type NumberFor } from "./squares.js";
import { squareText, words } from "./squares.js";

/** How many squares lie at each distance, from `first` up, and how many free ones at none. */
export interface Summary<Distance = number> {
  readonly first: Distance | null;
  readonly counts: number[];
  readonly unreachable: number;
}

type Pair<Coordinate> = [file: Coordinate, rank: Coordinate];

/** @internal */
export function summaryOf(json: string, form: Form): Summary<never> {
  const [first, counts, unreachable] = JSON.parse(json);
  return { first: form.distance(first ?? "-"), counts, unreachable };
}

/** The distances to a window of squares. `Start` is the type of the squares that they count from. */
export class DistanceMap<Start = string, Corner = Start> {
  private readonly handle: Handle<native.Map>;
  private readonly form: Form;

  /** @internal */
  constructor(handle: Handle<native.Map>, form: Form) {
    this.handle = handle;
    this.form = form;
  }

  /** The square that the distances count from; of several, the first. */
  get origin(): SquareFor<Start, Corner> {
    return this.origins[0]!;
  }

  /** All the starts. Each distance counts from the nearest. */
  get origins(): SquareFor<Start, Corner>[] {
    return this.form.squares(this.handle.use((it) => it.origins(this.form.sample)));
  }

  /** The bottom left and the top right corner, as pairs. */
  get window(): [low: Pair<NumberFor<Start, Corner>>, high: Pair<NumberFor<Start, Corner>>] {
    return words(this.handle.use((it) => it.window())).map((it) => this.form.pair(it)) as never;
  }

  /** The distance to a square of the window, or null if it is unreachable or blocked. */
  get(square: Square): NumberFor<Start, Corner> | null {
    return this.form.distance(this.handle.use((it) => it.get(squareText(square))));
  }

  /** The distances rank by rank, top rank first. */
  rows(): (NumberFor<Start, Corner> | null)[][] {
    const lines = this.handle.use((it) => it.rows()).split("\n");
    return lines.map((line) => words(line).map((digits) => this.form.distance(digits)));
  }

  /** The cells of `rows` in one array, with -1 for null. For a large map that is far quicker. */
  toArray(): Int32Array {
    return this.handle.use((it) => it.cells());
  }

  /**
   * How many squares lie at each distance. A map that was given a `maxDistance` and no `window`
   * counts every square within that distance. A summary that the default window cuts gives a warning.
   */
  summary(): Summary<NumberFor<Start, Corner>> {
    return summaryOf(
      this.handle.use((it) => it.summary()),
      this.form,
    );
  }

  /** A heat map. `regions` outlines the three regions of the knight on the infinite board. */
  picture(options?: { regions?: boolean }): Picture {
    const regions = check.flag(check.options(options, "regions").regions, "regions");
    return new Picture(this.handle.derive((it) => it.picture(regions)));
  }

  toString(): string {
    const picture = this.picture();
    const [[left, bottom], [right, top]] = picture.window;
    const [files, ranks] = [right - left + 1n, top - bottom + 1n];
    return files * ranks > 65_536n ? `DistanceMap(${files}x${ranks} squares)` : picture.toString();
  }
}
