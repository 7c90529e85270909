import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Board, Catalog, Game, Graph, Navigator, Planner, readPgn } from "destrier";
import { boards } from "../dist/boards/module.js";
import { games } from "../dist/games/module.js";
import { refuses, warningsOf } from "./helpers.js";

/** One of each kind of object, some of them changed, and a function that asks each something. */
function objects() {
  const board = Board.fromFile("K..#\n....\n.#.T");
  const map = new Navigator("king", board).map("K");
  const [picture, tour] = [map.picture().withTargets("T"), new Graph("king", board).tour()];
  const catalog = new Catalog("[mine:crazyhouse]\ncustomPiece1 = n:CC");
  const game = new Game({ variant: catalog.get("mine"), moves: "e4 d5 exd5" });
  game.pop();
  game.pushSan("e5");
  const [copy, planner, shown] = [game.copy(), new Planner(game), game.picture()];
  game.push("f5");
  const edited = game.copy();
  edited.removePieceAt("h1");
  edited.push("d4");
  const doubtful = new Game("4k3/8/8/8/8/8/8/4K2R w KQ");
  const [record, faulty] = readPgn("1. e4 (1. d4) e5 *\n\n1. e4\ne4 *");
  const tree = record.tree();
  const node = tree.variations[1].addLine("d5 (Nf6) c4");
  node.comment = "A gambit.";
  tree.variations[0].remove();
  const line = node.board();
  return () => [
    [board.marks, map.rows(), picture.svg(), tour.route, planner.distance("d1", "h5")],
    [game, copy, edited, doubtful, line, record.game()].map((it) => [it.fen(), it.moveStack]),
    [shown.svg(), tree.pgn(), node.san(), faulty.fault().error.message],
  ];
}

function assertTheyOutlive(upset) {
  let ask;
  assert.notDeepEqual(
    warningsOf(() => (ask = objects())),
    [],
  );
  const before = ask();
  upset();
  assert.deepEqual(
    warningsOf(() => assert.deepEqual(ask(), before)),
    [],
  );
}

const allocated = (runtime) => runtime.call((glue) => glue.allocated());

test("a loop that never yields keeps within its memory, and older objects stay whole", () => {
  assertTheyOutlive(() => {
    const [knight, start] = [
      new Navigator("knight", { size: 1000, blocked: "c3" }),
      new Game().position,
    ];
    for (let count = 0; count < 100; count++) knight.map("a1");
    for (let count = 0; count < 150_000; count++) start.after("e4");
    for (const runtime of [boards, games]) assert.ok(allocated(runtime) < 64 << 20);
  });
});

/** No allocation can be so large. */
const exhaust = (glue) => glue.initSync()["__wbindgen_malloc"](2 ** 31, 1);

test("when WebAssembly stops, that is an error, and the objects stay whole", () => {
  const records = readPgn([Buffer.from("1. e4 *\n\n1. d4 *")]);
  records.next();
  assertTheyOutlive(() => {
    for (const runtime of [boards, games]) {
      refuses(() => runtime.call(exhaust), "limit", /memory/);
    }
  });
  refuses(() => records.next(), "limit", /reader was lost/);
});

test("a board that was built block by block, and iterators in use, outlive their objects", () => {
  let board = new Board(200);
  for (const square of [...board].slice(0, 5000)) board = new Board(board, { blocked: square });
  const text = "1. e4 *\n\n1. d4 *";
  const iterators = [
    readPgn(text),
    readPgn([Buffer.from(text)]),
    new Navigator().routes("a1", "d4"),
  ];
  for (const iterator of iterators) iterator.next();
  for (let count = 0; count < 40; count++) new Navigator("knight", 1000).map("a1");
  // These are given up without being ended.
  for (let count = 0; count < 1000; count++) readPgn(text).next();
  assert.ok(allocated(games) < 64 << 20);
  assert.equal(board.blocked.length, 5000);
  const rest = iterators.map((iterator) => Array.from(iterator, (it) => it.number ?? it[1]));
  assert.deepEqual(rest, [[2], [2], ["c2"]]);
});

test("a reader that is left early lets its parts close their file", () => {
  let isClosed = false;
  function* parts() {
    try {
      for (;;) yield Buffer.from("1. e4 *\n\n");
    } finally {
      isClosed = true;
    }
  }
  const [first] = readPgn(parts());
  assert.deepEqual([first.number, isClosed], [1, true]);
});

test("a reader that has ended does not keep its file", async () => {
  setFlagsFromString("--expose-gc");
  const files = Array.from({ length: 20 }, () => {
    const { buffer } = new TextEncoder().encode("1. e4 *\n\n1. d4 *");
    const [first] = readPgn(buffer);
    assert.equal(first.plies, 1);
    return new WeakRef(buffer);
  });
  await setImmediate();
  runInNewContext("gc")();
  assert.ok(files.filter((file) => file.deref()).length < 5);
});
