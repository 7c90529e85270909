import assert from "node:assert/strict";
import { test } from "node:test";
import * as destrier from "destrier";
import { refuses, seeded } from "./helpers.js";

const { Board, Catalog, Game, Graph, Navigator, Piece, Planner, Position, Variant } = destrier;

const VALUES = [
  [undefined, null, true, 0, 1, -1, 1.5, Number.NaN, 2 ** 53, -(10n ** 30n), Symbol("s"), () => 1],
  ["", "a1", "b3", "e4", "white", "san", "N", "\ud800", [], [1], [1, 2], [[1, 2]], ["a1", null]],
  [{}, { uci: 1 }, { length: 2 }, { via: 5 }, { window: [1] }, { mod: -1 }, { variant: 5 }],
  [{ blocked: [[true]] }, { marks: 3 }, { values: [1] }, { history: {} }, { arrows: 1 }, new Set()],
].flat();

/** Each method and setter of an object, as a function. */
function calls(object) {
  const found = [];
  for (let owner = object; ![Object.prototype, Function.prototype].includes(owner);) {
    for (const [name, { value, set }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      const isMethod = typeof value === "function" && name !== "constructor";
      if ((isMethod && PUBLIC.has(name)) || set) found.push([name, (set ?? value).bind(object)]);
    }
    owner = Object.getPrototypeOf(owner);
  }
  return found;
}

const record = await import("node:fs/promises").then(({ readFile }) =>
  readFile(new URL("../../api/javascript.txt", import.meta.url), "utf8"),
);
const PUBLIC = new Set(record.match(/\w+(?=(<.*>)? takes )/g));

test("whatever the arguments, a call answers or throws a DestrierError", () => {
  destrier.onWarning(() => {});
  const [random, [game]] = [seeded(1), destrier.readPgn("1. e4 e5 *")];
  const map = new Navigator().map("a1");
  const objects = [new Board(), new Navigator(), new Graph("knight", 4), map, map.picture(), Board];
  objects.push(
    new Game(),
    new Position(),
    new Planner(new Game()),
    new Catalog(),
    Position,
    Catalog,
  );
  objects.push(game, game.tree(), game.tree().next(), new Piece("N"), new Variant());
  const classes = [
    Board,
    Catalog,
    Game,
    destrier.GameTree,
    Graph,
    Navigator,
    Piece,
    Planner,
    Position,
    Variant,
  ];
  const all = [
    ...objects.flatMap(calls),
    ...classes.map((Class) => [Class.name, (...given) => new Class(...given)]),
    // To count the tours of 8x8 takes minutes.
    ...Object.entries(destrier).filter(([name]) => /^(?!onWarning|countTours)[a-z]/.test(name)),
  ];
  assert.ok(all.length > 200);
  for (const [name, call] of all) {
    for (let round = 0; round < 150; round++) {
      const given = Array.from({ length: random(4) }, () => VALUES[random(VALUES.length)]);
      try {
        call(...given)?.next?.();
      } catch (error) {
        assert.ok(error instanceof destrier.DestrierError, `${name}: ${error.stack}`);
        assert.doesNotMatch(error.message, /WebAssembly/, name);
      }
    }
  }
});

test("a misspelt option is refused, with the right ones", () => {
  refuses(() => destrier.distance("a1", "b3", { peice: "zebra" }), "unknown-name", /piece, board/);
  refuses(() => destrier.distance("a1", "b3", "zebra"), "invalid", /options are an object/);
  refuses(() => new Navigator().distance("a1", "h8", { blocked: "b3" }), "invalid", /no options/);
  refuses(() => new Graph("knight", 8, { blocked: "b3" }), "invalid", /no options/);
  refuses(() => new Game("crazyhouse"), "invalid", /\{ variant \}/);
  assert.throws(() => new Game().variant.pieceTypes.pop(), TypeError);
  refuses(() => new Game({ varient: "atomic" }), "unknown-name");
});
