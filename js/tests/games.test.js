import assert from "node:assert/strict";
import { test } from "node:test";
import { Catalog, Game, GameTree, Navigator, Planner, plyColumns } from "destrier";
import { Position, readPgn, Variant } from "destrier";
import { refuses, seeded, warningsOf } from "./helpers.js";

const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

test("perft has its known values, with narrow sets and with wide ones", () => {
  assert.equal(new Position(KIWIPETE).perft(4), 4085603n);
  assert.equal(new Position({ variant: "xiangqi" }).perft(3), 79666n);
  assert.equal(new Position({ variant: "shogi" }).perft(3), 25470n);
  assert.equal(new Game().divide(2).get("e2e4"), 20n);
});

test("in every variant, the lists of moves agree with single moves, and a game reads back", () => {
  const random = seeded(1);
  for (const variant of new Catalog()) {
    const game = new Game({ variant });
    for (let ply = 0; ply < 60 && !game.isGameOver(); ply++) {
      const [moves, sans] = [game.legalMoves(), game.legalMoves("san")];
      assert.deepEqual(
        game.legalMoves("uci"),
        moves.map((move) => move.uci),
      );
      for (let index = random(8); index < moves.length; index += 1 + (moves.length >> 5)) {
        assert.equal(sans[index], game.san(moves[index]), `${variant} ${game.fen()}`);
        assert.deepEqual(game.parseSan(sans[index]), moves[index]);
      }
      game.push(moves[random(moves.length)]);
    }
    const [record] = readPgn(new GameTree(game).pgn());
    assert.deepEqual(record.game().moveStack, game.moveStack);
    assert.equal(record.finalPosition().variant.name, variant);
  }
});

test("a position answers what stands where, and what it attacks", () => {
  const position = new Position("4k3/4r3/8/8/8/8/4N3/R3K3 w Q - 3 9");
  const knight = { square: "e2", side: "white", name: "knight", letter: "N", symbol: "N" };
  assert.deepEqual([position.pieceAt([5, 2]), position.pieceAt("e3")], [knight, null]);
  assert.deepEqual(
    position.pins("white").map((pin) => pin.pinner.symbol),
    ["r"],
  );
  assert.deepEqual([position.isPinned("white", "e2"), position.movesFrom("e2")], [true, []]);
  assert.deepEqual([position.castlingRights, position.hasCastlingRights("black")], [["a1"], false]);
  assert.deepEqual(
    [position.halfmoveClock, position.fullmoveNumber, position.king("black")],
    [3, 9, "e8"],
  );
  assert.deepEqual([position.pieces("rook", "black"), position.pieceMap().size], [["e7"], 5]);
  assert.deepEqual([position.givesCheck("Ra8"), position.isLegal("Nc3")], [true, false]);
  assert.equal(position.control("black")[6][4], 1);
  assert.equal(position.planes().length, 768);
  assert.ok(position.mirror().mirror().equals(position));
  assert.equal(new Navigator("knight", position.board).distance("g2", "a8"), 4);
  refuses(() => position.pieceAt("i1"), "off-board");
  assert.match(Position.fromChess960Pos(0).fen(), /^bbqnnrkr/);
});

test("a game is played, undone and set up by hand", () => {
  const game = new Game({ moves: "Sf3 Sf6 Sg1 Sg8 Sf3 Sf6 Sg1 Sg8", letters: "KDTLS" });
  assert.deepEqual(
    [game.isRepetition(), game.result(), game.result({ claimDraw: true })],
    [true, "*", "1/2-1/2"],
  );
  assert.deepEqual([game.pop().uci, game.peek().uci, game.steps().length], ["f6g8", "f3g1", 7]);
  const [before, picture] = [game.position, game.picture()];
  game.clearBoard();
  game.setPieceAt("a1", "K");
  game.setPieceAt("h8", before.pieceAt("e8"));
  game.turn = "white";
  game.setCounters(0, 5);
  assert.deepEqual([game.fen(), game.moveStack], ["7k/8/8/8/8/8/8/K7 w - - 0 5", []]);
  assert.equal(`${picture}`, `${before}`);
  refuses(() => game.pop(), "invalid");
  refuses(() => new Game("4k3/8/8/8/8/8/4K3/R6R w").push("Rd1"), "ambiguous-move");
  refuses(() => game.push("what"), "malformed");
  const house = new Game({ variant: "crazyhouse" });
  house.setHand("white", "knight", 2);
  assert.deepEqual([house.pushSan("N@e4").kind, house.hand("white")], ["drop", { N: 1 }]);
});

test("EPD is read and written", () => {
  const line = new Position().epd({
    bm: ["g1f3", "e4"],
    pv: ["e4", "e7e5"],
    id: "1",
    acd: 3,
    noop: null,
  });
  assert.match(line, / bm Nf3 e4; pv e4 e5; id "1"; acd 3; noop;$/);
  const [, { bm, pv, ...rest }] = Position.fromEpd(line);
  assert.deepEqual(
    [bm[0].uci, pv[1].side, rest],
    ["g1f3", "black", { id: "1", acd: 3, noop: null }],
  );
  assert.match(new Position().epd({ xx: bm[0] }), / xx Nf3;$/);
  refuses(() => new Position().epd({ bm: "e5" }), "illegal-move");
});

test("a catalog gives variants, and the reasons why others are refused", () => {
  const ini = "[camels:chess]\ncustomPiece1 = n:CC\n[bad:chess]\ndoubleStep = perhaps";
  const catalog = Catalog.fromFile(Buffer.from(ini));
  assert.deepEqual([catalog.has("camels"), catalog.has("bad")], [true, false]);
  assert.match(catalog.refused().get("bad"), /line 4/);
  assert.throws(() => catalog.get("bad"), { line: 4 });
  assert.ok(catalog.get("camels").equals(new Variant("camels", { ini })));
  const [tagged, plain] = readPgn('[Variant "camels"]\n\n*\n\n1. e4 *', { catalog });
  assert.deepEqual(
    [tagged, plain].map((it) => it.game().variant.name),
    ["camels", "chess"],
  );
  refuses(() => new Game({ variant: "chesss" }), "unknown-name", /chess/);
  refuses(() => new Game(new Variant("xiangqi").startingFen), "malformed", /fits xiangqi/);
});

test("a planner says why a square is not safe", () => {
  const planner = new Planner(new Game("4k3/8/8/3q4/8/8/8/K6N w"), { safe: true });
  assert.match(planner.explain("h1", "d1"), /attacked by the black queen on d5/);
  assert.equal(planner.map("h1").get("f2"), 1);
});

test("PGN is read in parts, with each game's fault and place", () => {
  const bytes = Buffer.from(
    '[FEN "8/8"]\n\n*\n\n[White "R\xe9ti"]\n\n1. e4 e5\r\n2. Ke3 *\n\n1. d4 *',
    "latin1",
  );
  const records = [...readPgn(Array.from(bytes, (byte) => Uint8Array.of(byte)))];
  assert.deepEqual(
    records.map((it) => it.fault()?.plies),
    [null, 2, undefined],
  );
  assert.deepEqual([records[1].headers.White, records[1].fault().error.line], ["Réti", 8]);
  let table;
  assert.equal(warningsOf(() => (table = plyColumns(records))).length, 2);
  assert.deepEqual([table.game, table.san, table.clock], [[3], ["d4"], [null]]);
  const broken = { [Symbol.iterator]: () => ({ next: () => assert.fail("no disk") }) };
  assert.throws(() => [...readPgn(broken)], /no disk/);
  refuses(() => [...readPgn(Uint8Array.of(0x1f, 0x8b, 8, 0))], "unsupported", /gzip/);
});

test("a tree is annotated, and reads back", () => {
  const tree = new GameTree();
  const end = tree.addLine("1. e4 (1. d4 {Solid.}) e5");
  const [e4, d4] = tree.variations;
  assert.deepEqual([end.parent, end.root(), end.ply(), d4.comment], [e4, tree, 2, "Solid."]);
  e4.nags = [1];
  e4.setClock(59.9);
  e4.setEval({ mate: -3, depth: 20 });
  e4.setArrows([["g1", "f3"], { tail: "e4", head: "e4", color: "red" }]);
  d4.promote();
  end.remove();
  tree.setHeader("White", 'A "B"');
  const again = [...readPgn(`${tree}`)][0].tree();
  const node = again.variations[1];
  assert.deepEqual(
    [again.headers.White, node.nags, node.clock(), node.next()],
    ['A "B"', [1], 59.9, null],
  );
  assert.deepEqual([node.eval(), node.arrows().length], [{ pawns: null, mate: -3, depth: 20 }, 2]);
  assert.equal(node.board().fen(), new Position().after("e4").fen());
  refuses(() => tree.addLine(["e4", "e4"]), "illegal-move");
  refuses(() => tree.san(), "invalid");
});

test("a reader passes on its source's own error, and closes a source that it never read", () => {
  const game = new TextEncoder().encode("1. e4 *\n\n");
  const other = readPgn([game, game]);
  function* failing() {
    yield game;
    throw new RangeError("mine");
  }
  assert.throws(() => [...readPgn(failing())], { name: "RangeError", message: "mine" });
  assert.equal([...other].length, 2);

  let isClosed = false;
  const parts = { next: () => ({ value: game }), return: () => ((isClosed = true), {}) };
  readPgn({ [Symbol.iterator]: () => parts }).return();
  assert.ok(isClosed);
});
