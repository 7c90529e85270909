// Times the JavaScript package beside chess.js and ffish, after checking that they agree.
// Usage: node javascript_peers.mjs FOLDER, where the peers are installed in FOLDER.
// Prints one line for each piece of work: its name, and the CPU seconds of each for one list.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { Game } from "../js/dist/index.js";

const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

// With `fetch`, ffish takes Node for a browser.
delete globalThis.fetch;
const peer = createRequire(resolve(process.argv[2], "package.json"));
const [{ Chess }, ffish] = [peer("chess.js"), peer("ffish")];
await new Promise((ready) => (ffish.onRuntimeInitialized = ready));

/** How each sets up a position, how it gives an array of the moves, and how often it does that. */
const PROGRAMS = [
  { load: (fen) => new Game(fen), list: (game) => game.legalMoves("san"), repeats: 20 },
  { load: (fen) => new Chess(fen), list: (chess) => chess.moves(), repeats: 1 },
  {
    load: (fen) => new ffish.Board("chess", fen),
    list: (board) => board.legalMovesSan().split(" "),
    repeats: 8,
  },
];

/** Every fourth position of random games of up to 80 plies. */
function randomPositions(count) {
  const fens = [];
  for (let seed = 1, game = new Game(); fens.length < count;) {
    const [moves, plies] = [game.legalMoves(), game.moveStack.length];
    if (moves.length === 0 || plies === 80) {
      game = new Game();
      continue;
    }
    if (plies % 4 === 0) fens.push(game.fen());
    seed = (seed * 48271) % 2147483647;
    game.push(moves[seed % moves.length]);
  }
  return fens;
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function compare(name, fens) {
  const boards = PROGRAMS.map(({ load }) => fens.map((fen) => load(fen)));
  const lists = PROGRAMS.map(({ list }, index) => boards[index].map((it) => list(it).toSorted()));
  for (const theirs of lists.slice(1)) assert.deepEqual(lists[0], theirs);
  const best = PROGRAMS.map(() => Infinity);
  // They take turns, so that a slow spell of the machine falls on all of them.
  for (let round = 0; round < 10; round++) {
    PROGRAMS.forEach(({ list, repeats }, index) => {
      let moves = 0;
      const start = cpuSeconds();
      for (let count = 0; count < repeats; count++) {
        for (const board of boards[index]) moves += list(board).length;
      }
      best[index] = Math.min(best[index], (cpuSeconds() - start) / repeats / fens.length);
      assert.equal(moves, repeats * lists[0].flat().length);
    });
  }
  console.log(name, ...best);
}

compare("kiwipete", Array(1000).fill(KIWIPETE));
compare("games", randomPositions(1000));
