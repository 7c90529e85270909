import type * as native from "../generated/boards.js";
import * as check from "./checks.js";
import { DistanceMap, type Summary, summaryOf } from "./map.js";
import { Picture } from "./picture.js";
import type { Handle } from "./runtime.js";
import type { Square, SquareFor, Squares, NumberFor } from "./squares.js";
import { corners, Form, squareList, squareText } from "./squares.js";

export interface RouteOptions<Via extends Squares = Squares> {
  /** Up to 20 squares to stop on, in the best order. Without a target, the route ends on one. */
  via?: Via;
}

export interface CountOptions {
  /** From 1 to 2^63. The count is then its remainder. */
  mod?: number | bigint;
}

export interface MapOptions<Corner extends Square = Square> {
  /** Two opposite corners. The default is the board, or on the infinite one 8 squares round. */
  window?: readonly [Corner, Corner];
  /** Squares beyond it count as unreachable, and cost no work. */
  maxDistance?: number | bigint;
}

/** One move, `times` in a row. */
export interface Run<Count = number> {
  readonly step: [dx: Count, dy: Count];
  readonly times: Count;
}

/** @internal */
export function modulusOf({ mod }: CountOptions): bigint | undefined {
  return check.optional(mod, (it) => check.big(it, "mod", 64));
}

/** The squares of a question about one route, as text, and the form of its answer. */
function itinerary(
  start: unknown,
  ...rest: [target: unknown, options: RouteOptions | undefined]
): [Form, from: string, to: string | undefined, via: string[] | undefined] {
  const [target, options] = check.shifted(...rest);
  const via = check.optional(check.options(options, "via").via, squareList);
  const form = new Form([start, target, ...(via ?? [])]);
  return [form, squareText(start), check.optional(target, squareText), via?.map(squareText)];
}

/** The questions that both a `Navigator` and a `Planner` answer. */
export abstract class BaseNavigator {
  private readonly router: Handle<native.Router>;

  /** @internal */
  protected constructor(router: Handle<native.Router>) {
    this.router = router;
  }

  /** The least number of moves from `start` to `target`, or null if it cannot be reached. */
  distance<A extends Square, B extends Square>(start: A, target: B): NumberFor<A, B> | null {
    check.noOptions(arguments[2]);
    const digits = this.router.use((it) => it.distance(squareText(start), squareText(target)));
    return new Form([start, target]).distance(digits);
  }

  /** A shortest route with both its ends, always the same one, or null if there is none. */
  route<A extends Square, B extends Square = A, Via extends Squares = A>(
    start: A,
    target: B | RouteOptions<Via> | null,
    options?: RouteOptions<Via>,
  ): SquareFor<A, B | Via>[] | null {
    const [form, ...question] = itinerary(start, target, options);
    const route = this.router.use((it) => it.route(...question));
    return route === undefined ? null : form.squares(route);
  }

  /** Every shortest route, one at a time. */
  routes<A extends Square, B extends Square>(
    start: A,
    target: B,
  ): IterableIterator<SquareFor<A, B>[]> {
    check.noOptions(arguments[2]);
    const form = new Form([start, target]);
    const [from, to] = [squareText(start), squareText(target)];
    return this.router.runtime.iterate({
      start: () => this.router.native.routes(from, to),
      next: (routes) => check.optional(routes.advance(), (route) => form.squares(route as string)),
    });
  }

  /** The exact number of shortest routes. */
  countRoutes(start: Square, target: Square, options?: CountOptions): bigint {
    const modulus = modulusOf(check.options(options, "mod"));
    const [from, to] = [squareText(start), squareText(target)];
    return BigInt(this.router.use((it) => it.count_routes(from, to, modulus)));
  }

  /** A shortest route as runs of one move, however long it is, or null if there is none. */
  runs<A extends Square, B extends Square>(start: A, target: B): Run<NumberFor<A, B>>[] | null {
    check.noOptions(arguments[2]);
    const [form, from, to] = [new Form([start, target]), squareText(start), squareText(target)];
    const runs = this.router.json<[string, string, string][] | null>((it) => it.runs(from, to));
    const run = ([dx, dy, times]: [string, string, string]): Run<never> => ({
      step: [form.whole(dx), form.whole(dy)],
      times: form.whole(times),
    });
    return runs && runs.map(run);
  }

  /** In words, a line each: the distance, the method, and its working or why there is no route. */
  explain(start: Square, target: Square): string {
    check.noOptions(arguments[2]);
    return this.router.use((it) => it.explain(squareText(start), squareText(target)));
  }

  /** The distances from `start`. From several starts, each square gets that of the nearest. */
  map<A extends Squares, Corner extends Square = string>(
    start: A,
    options?: MapOptions<Corner>,
  ): DistanceMap<A, Corner> {
    const { window, maxDistance } = check.options(options, "window", "maxDistance");
    const [starts, ends] = [squareList(start), check.optional(window, corners) ?? []];
    const most = check.optional(maxDistance, (it) => check.big(it, "maxDistance", 128));
    const [from, within] = [starts.map(squareText), ends.map(squareText)];
    const handle = this.router.derive((it) => it.map(from, within, most));
    return new DistanceMap(handle, new Form([...starts, ...ends]));
  }

  /**
   * How many squares of the whole board lie at each distance from `start`. Where they are too many,
   * the infinite board gives those of the default window with a warning, and any other refuses.
   */
  summary<A extends Squares>(
    start: A,
    options: { maxDistance: number | bigint },
  ): Summary<NumberFor<A>> {
    const most = check.big(check.options(options, "maxDistance").maxDistance, "maxDistance", 128);
    const starts = squareList(start);
    const json = this.router.use((it) => it.summary(starts.map(squareText), most));
    return summaryOf(json, new Form(starts));
  }

  /** A picture of the `route`, with its moves numbered. */
  picture(start: Square, target: Square | RouteOptions | null, options?: RouteOptions): Picture {
    const [, ...question] = itinerary(start, target, options);
    return new Picture(this.router.derive((it) => it.picture(...question)));
  }

  /** A picture of all shortest `routes`, with how many stop on each square. */
  routesPicture(start: Square, target: Square): Picture {
    check.noOptions(arguments[2]);
    const [from, to] = [squareText(start), squareText(target)];
    return new Picture(this.router.derive((it) => it.routes_picture(from, to)));
  }
}
