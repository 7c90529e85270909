import assert from "node:assert/strict";
import { test } from "node:test";
import * as destrier from "destrier";
import { Board, countRoutes, distance, Graph, Navigator, Piece, route } from "destrier";
import { refuses, seeded, warningsOf } from "./helpers.js";

/** The distances and the numbers of shortest routes, by plain search. */
function search(leaps, [files, ranks], blocked, start) {
  const found = new Map([[`${start}`, { moves: 0, routes: 1n, at: start }]]);
  for (const { moves, routes, at } of found.values()) {
    for (const [x, y] of leaps.map(([dx, dy]) => [at[0] + dx, at[1] + dy])) {
      if (x < 1 || y < 1 || x > files || y > ranks || blocked.has(`${x},${y}`)) continue;
      if (!found.has(`${x},${y}`))
        found.set(`${x},${y}`, { moves: moves + 1, routes: 0n, at: [x, y] });
      const next = found.get(`${x},${y}`);
      if (next.moves === moves + 1) next.routes += routes;
    }
  }
  return found;
}

test("distances, maps, routes and counts agree with plain search", () => {
  const random = seeded(1);
  for (let round = 0; round < 60; round++) {
    const size = [3 + random(70), 3 + random(40)];
    const square = () => [1 + random(size[0]), 1 + random(size[1])];
    const piece = new Piece([1 + random(3), random(4)]);
    const [start, leaps] = [square(), piece.moves.map((step) => step.offset)];
    const blocked = new Set(Array.from({ length: random(size[0] * 3) }, () => `${square()}`));
    blocked.delete(`${start}`);
    const navigator = new Navigator(piece, { size, blocked });
    const [plain, map] = [search(leaps, size, blocked, start), navigator.map(start)];
    const expected = [...navigator.board].map(
      (name) => plain.get(`${navigator.board.coordinates(name)}`)?.moves ?? null,
    );
    assert.deepEqual(map.rows().flat(), expected);
    assert.deepEqual(
      [...map.toArray()],
      expected.map((moves) => moves ?? -1),
    );
    const targets = Array.from({ length: 8 }, square).filter((it) => !blocked.has(`${it}`));
    const found = targets.map((target) => plain.get(`${target}`));
    assert.deepEqual(
      navigator.distances(start, targets),
      found.map((it) => it?.moves ?? null),
    );
    targets.forEach((target, index) => {
      assert.equal(navigator.countRoutes(start, target), found[index]?.routes ?? 0n);
      assert.equal(navigator.route(start, target)?.length, found[index] && found[index].moves + 1);
    });
  }
});

test("answers are exact past 2^32 and past 2^53, or refused", () => {
  const far = { board: "infinite" };
  assert.equal(distance([0, 0], [2 ** 40, 0], far), 2 ** 39);
  assert.equal(distance([0, 0], [2 ** 33 + 1, 1], { ...far, piece: "king" }), 2 ** 33 + 1);
  assert.equal(distance("a1", [2n ** 33n + 1n, 2n], { piece: "rook", board: 2 ** 34 }), 2n);
  refuses(() => distance("0,0", "1000000000000000000,0", far), "limit", /bigints/);
  refuses(() => distance([0, 0], [1e18, 0], far), "invalid", /bigint from 2\^53/);
  refuses(() => distance([0n, 0n], [10n ** 40n, 0n], far), "limit");
  refuses(() => route([0, 0], [2 ** 33, 0], far), "limit");
  const runs = new Navigator("wazir", "infinite").runs([0n, 0n], [10n ** 18n, 0n]);
  assert.deepEqual(runs, [{ step: [1n, 0n], times: 10n ** 18n }]);
  const binomial = Array.from({ length: 200 }, (_, index) => BigInt(index + 1)).reduce(
    (product, k) => (product * (200n + k)) / k,
    1n,
  );
  assert.equal(countRoutes([0, 0], [200, 200], { ...far, piece: "wazir" }), binomial);
  assert.equal(
    countRoutes([0, 0], [200, 200], { ...far, piece: "wazir", mod: 2n ** 63n }),
    binomial % 2n ** 63n,
  );
  const corner = [10n ** 18n, 0n];
  const map = new Navigator("wazir", "infinite").map([0, 0], { window: [corner, corner] });
  assert.deepEqual(map.rows(), [[10n ** 18n]]);
  refuses(() => map.toArray(), "limit");
});

test("squares come back in the form of the start", () => {
  assert.deepEqual(route("1,1", "b3"), ["1,1", "2,3"]);
  assert.deepEqual(route("a1", "b3", { board: 27 }), ["1,1", "2,3"]);
  assert.deepEqual(route([1, 1], [2n, 3]), [
    [1n, 1n],
    [2n, 3n],
  ]);
  assert.deepEqual(
    [...destrier.routes("a1", "d4")],
    [
      ["a1", "b3", "d4"],
      ["a1", "c2", "d4"],
    ],
  );
  assert.deepEqual(destrier.neighbors([1, 1]).toSorted(), [
    [2, 3],
    [3, 2],
  ]);
  assert.equal(destrier.tour("1,1", { board: 5 })[0], "1,1");
  assert.deepEqual(destrier.distances([], "a1"), []);
  refuses(() => destrier.distances(["a1", "a2"], ["a1", "a2", "a3"]), "invalid", /2 starts/);
});

test("boards are made from masks, files and descriptions", () => {
  const mask = [
    [false, true, false],
    [false, false, true],
  ];
  const board = Board.fromMask(mask);
  assert.deepEqual([board.size, board.blocked, board.toMask()], [[3, 2], ["b2", "c1"], mask]);
  assert.deepEqual(new Board(board, { blocked: "a1:a2" }).blocked, ["a1", "a2", "b2", "c1"]);
  refuses(() => Board.fromMask([[0, 1], [0]]), "invalid", /row 1/);
  refuses(() => Board.fromMask([[0, 0.5]]), "invalid", /mask\[0\]\[1\]/);
  const utf16 = Buffer.from("\ufeffK.#\r\n..T\r\n", "utf16le");
  for (const content of [utf16, [utf16.subarray(0, 3), utf16.subarray(3)]]) {
    assert.deepEqual(Board.fromFile(content).marks, { K: "a2", T: "c1" });
  }
  assert.deepEqual(Board.fromFile("01\n00", { walls: "1" }).blocked, ["b2"]);
  refuses(() => Board.fromFile("maze.map"), "invalid", /not its name/);
  const torus = new Board({ size: "10x8", wrap: "both", marks: { K: [2, 2] } });
  assert.deepEqual([torus.wrap, torus.nameOf("K"), `${torus}`], ["both", "b2", "10x8"]);
  assert.deepEqual(
    [torus.has("j8"), torus.has("k8"), new Board("infinite").size],
    [true, false, null],
  );
});

test("pieces", () => {
  assert.deepEqual([new Piece([2, 3]).name, new Piece("WfF").name], ["zebra", "gold-general"]);
  assert.ok(new Piece([[0, 1]], { side: "black" }).equals(new Piece("bW")));
  assert.equal(new Piece("mRcB").captures.length, 4);
  assert.ok(Piece.names().includes("camel"));
  refuses(() => new Piece([1, -2]), "invalid", /give a list/);
  refuses(() => new Piece("e"), "invalid", /no moves/);
  refuses(() => new Piece("BxN"), "malformed", /BxN\n +\^/);
});

test("walks, tours and facts", () => {
  const graph = new Graph();
  const each = [...graph.walksEach("a1", { length: 2 })];
  assert.deepEqual(
    each.map((walks) => walks.count),
    [1n, 2n, 12n],
  );
  assert.deepEqual(
    graph.walkEnds("a1", { length: 1 }),
    new Map([
      ["b3", 1n],
      ["c2", 1n],
    ]),
  );
  assert.equal(graph.walks("a1", { length: 10n ** 18n, mod: 97 }).length, 10n ** 18n);
  assert.equal(destrier.countWalks("a1", "d4", { length: 2 }), 2n);
  assert.equal(new Set(destrier.tour([1, 1], { board: 40, closed: true }).map(String)).size, 1600);
  assert.equal(destrier.countTours({ board: 5 }), 1728n);
  const none = new Graph("knight", 4).tour();
  assert.deepEqual([none.route, typeof none.reason], [null, "string"]);
  const [squares, matrix] = [graph.squares(), graph.distanceMatrix()];
  assert.equal(matrix[squares.indexOf("g2")][squares.indexOf("a8")], 4);
  assert.deepEqual([graph.edges().length, graph.facts().moves], [672, 336]);
});

test("a summary that the default window cuts gives a warning", () => {
  const knight = new Navigator("knight", "infinite");
  assert.deepEqual(knight.summary([0, 0], { maxDistance: 3 }).counts, [1, 8, 32, 68]);
  assert.match(warningsOf(() => knight.map([0, 0]).summary()).join(), /cuts this summary/);
});

test("pictures take layers, and users' text stays text", () => {
  const board = new Board("4x3", { blocked: "c2" });
  const picture = board.picture({ route: ["a1", "b3", "d2"], piece: "knight" });
  assert.equal(`${picture}`, "3 | . 1 . .\n2 | . . # 2\n1 | N . . .\n  +--------\n    a b c d");
  assert.match(picture.flipped().withTitle("<b>&").svg(), /<title>&lt;b&gt;&amp;<\/title>/);
  assert.deepEqual(picture.withWindow(["b2", "c3"]).window, [
    [2n, 2n],
    [3n, 3n],
  ]);
  assert.match(
    `${board.picture({ values: { a1: 2n ** 70n + 1n, b1: null } })}`,
    /1180591620717411303425/,
  );
  assert.match(`${board.picture({ values: new Map([["a1", -0.5]]) })}`, /-0\.5/);
  refuses(() => picture.withTargets("e1"), "off-board");
  refuses(() => picture.resized(10), "limit");
});
