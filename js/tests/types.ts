/** Compiles only if the generated types stand alone, and give each answer the form that it has. */

import { countRoutes, distance, distanceMap, distances, Game, Graph } from "destrier";
import { type Move, Navigator, readPgn, route, type Square, tour } from "destrier";

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? [] : [never];
declare function is<Expected>(): <Found>(found: Found, ...differs: Same<Found, Expected>) => void;

is<number | null>()(distance("g2", "a8"));
is<number | null>()(distance([0, 0], [5, 5], { board: "infinite" }));
is<bigint | null>()(distance([0, 0], [10n ** 18n, 5]));
declare const [any, numbers]: [Square, number[]];
is<number | bigint | null>()(distance(any, "a8"));
is<number | null>()(distance(numbers, "a8", { blocked: [numbers] }));
is<string[] | null>()(route("a1", "h8"));
is<string[] | null>()(route("a1", { via: ["b3", "h8"] }));
is<[number, number][] | null>()(route([1, 1], "h8"));
is<[bigint, bigint][] | null>()(route([1n, 1n], [8, 8]));
is<(number | null)[]>()(distances("a1", ["b3", "c5"]));
is<(number | null)[][]>()(distanceMap("a1"));
is<bigint | null>()(new Navigator().map([1n, 1n]).get("a1"));
is<bigint>()(countRoutes("h1", "a8", { mod: 7 }));
is<string[] | null>()(tour({ closed: true }));
is<number>()(new Graph().walks("a1", { length: 3 }).length);
is<Move[]>()(new Game({ variant: "crazyhouse" }).legalMoves());
is<string[]>()(new Game().legalMoves("san"));
is<string[]>()([...readPgn("1. e4")].map((record) => record.tree().pgn()));

// @ts-expect-error There is no such option.
distance("a1", "b3", { peice: "zebra" });
// @ts-expect-error There is no such side.
new Game().kings("red");
