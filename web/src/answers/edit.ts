/** Changes to the text of Position, which holds all that has been played. */

import { DestrierError, Game, GameTree, type Node } from "destrier";
import type { State } from "../link";
import type { Edit, Place } from "../protocol";
import { nodeAt, nodesOf, placeOf } from "./score";
import { catalogOf, isFen, open, openCopy, type Opened, shelfOf, tag } from "./shelf";

const START = { line: "", ply: "" };

export function edit({ edit: change, ...place }: Place & { edit: Edit }): Partial<State> {
  if (change.kind === "variant") return changeVariant(place, change.name);
  if (change.kind === "new") return newGame(place, open(place).variant?.name ?? place.variant);
  const opened = openCopy(place);
  const tree = treeOf(opened);
  const node = nodeAt(nodesOf(tree, place.line), place.ply);
  const resultOfMoves = (): string => tree.end().board().result();
  // A result that the moves do not show, such as a resignation, stays as it is.
  const isFromMoves = [resultOfMoves(), "*"].includes(tree.headers.Result ?? "*");
  let next: Node;
  if (change.kind === "play") {
    const { uci } = node.position().parseMove(change.move);
    const known = node.variations.find((other) => other.uci() === uci);
    if (known) return placeOf(known);
    next = node.addVariation(uci);
  } else {
    next = node.parent ?? node;
    node.remove();
  }
  if (isFromMoves) tree.setHeader("Result", resultOfMoves());
  return { ...store(place, opened, tree.pgn()), ...placeOf(next) };
}

/** The chosen game. A faulty one is given as it stands, so that nothing of it is lost. */
export function pgn(place: Place): string {
  const opened = open(place);
  return opened.record && !opened.isSound ? `${opened.record.text.trim()}\n` : treeOf(opened).pgn();
}

function treeOf({ tree, problems }: Opened): GameTree {
  if (!tree) throw new DestrierError("invalid", problems.join("\n"));
  return tree;
}

/** Puts `game` in the place of the open one. A faulty one stays, and play goes on in a copy. */
function store(place: Place, { record, isSound }: Opened, game: string): Partial<State> {
  const { text, records } = shelfOf(place);
  if (!record) return isFen(text) || !text.trim() ? { text: game } : append(place, game);
  let [start, end] = [0, 0];
  for (const earlier of records.slice(0, record.number)) {
    const own = earlier.text.trim();
    start = text.indexOf(own, end);
    if (start < 0) break;
    end = start + own.length;
  }
  if (!isSound || start < 0) return append(place, game);
  return { text: text.slice(0, start) + game.trim() + text.slice(end) };
}

function append(place: Place, game: string): Partial<State> {
  const before = shelfOf(place);
  const text = `${before.text.trimEnd()}\n\n${game}`;
  const { records } = shelfOf({ ...place, text });
  if (records.length !== before.records.length + 1) {
    const message = "No game can follow this text. Mend its end, or clear it.";
    throw new DestrierError("invalid", message);
  }
  return { text, game: String(records.length) };
}

/** The games that there are stay, and the new one comes after them. */
function newGame(place: Place, name: string): Partial<State> {
  if (shelfOf(place).records.length === 0) return { ...START, variant: name, text: "", game: "1" };
  const game = new GameTree(new Game({ variant: catalogOf(place.ini).catalog.get(name) })).pgn();
  // Chess is written without a tag, and would be read as the variant of the other games.
  const needsTag = name !== place.variant && !game.includes("[Variant ");
  return {
    ...START,
    ...append(place, needsTag ? game.replace("\n\n", `\n[Variant "${name}"]\n\n`) : game),
  };
}

/** Reads the text as that variant, unless it is a sound game of another. Then a new game begins. */
function changeVariant(place: Place, name: string): Partial<State> {
  const { record, isSound } = open(place);
  const isOfAnother =
    tag(record, "variant") || (isSound && !open({ ...place, variant: name }).isSound);
  return record && isOfAnother ? newGame(place, name) : { ...START, variant: name };
}
