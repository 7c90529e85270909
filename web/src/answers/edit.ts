/** Changes to the text of Position, which holds all that has been played. */

import { DestrierError, type GameTree, type Node } from "destrier";
import { NO_PLACE, type State } from "../link";
import type { Edit, Place } from "../protocol";
import { nodeAt, nodesOf, pathTo } from "./score";
import { catalogOf, isFen, open, openCopy, type Opened, shelfOf, tag } from "./shelf";

export function edit({ edit: change, ...place }: Place & { edit: Edit }): Partial<State> {
  if (change.kind === "variant") return changeVariant(place, change.name, change.mayReread);
  if (change.kind === "new") return newGame(place, open(place).variant?.name ?? place.variant);
  const opened = openCopy(place);
  const tree = treeOf(opened);
  const node = nodeAt(nodesOf(tree, place.line), place.ply);
  const resultOfMoves = (): string => tree.end().board().result();
  // A result that the moves do not show, such as a resignation, stays as it is.
  const isOpen = [resultOfMoves(), "*"].includes(tree.headers.Result ?? "*");
  const before = tree.pgn();
  const next = change.kind === "play" ? play(node, change.move, isOpen) : remove(node);
  if (tree.pgn() === before) return pathTo(next);
  if (isOpen) tree.setHeader("Result", resultOfMoves());
  // A game that begins here names its variant, so that it is never read as another.
  const isTagged = opened.record !== undefined || "Variant" in tree.headers;
  const game = isTagged
    ? tree.pgn()
    : tree.pgn().replace("\n\n", `\n${variantTag(place.variant)}\n\n`);
  return { ...store(place, opened, game), ...pathTo(next) };
}

/** The node of `move` after `node`. The main line of a game that is over gets no longer. */
function play(node: Node, move: string, isOpen: boolean): Node {
  const { uci } = node.position().parseMove(move);
  const isPastTheEnd = !isOpen && node.parent !== null && node === node.root().end();
  // Then its last move is given again, as a variation that can go on.
  const last = isPastTheEnd ? follow(node.parent!, node.uci(), 1) : node;
  return follow(last, uci, 0);
}

/** The variation of `node` from the index `first` on that begins with `uci`, or else a new one. */
function follow(node: Node, uci: string, first: number): Node {
  return node.variations.slice(first).find((next) => next.uci() === uci) ?? node.addVariation(uci);
}

function remove(node: Node): Node {
  const parent = node.parent ?? node;
  node.remove();
  return parent;
}

/** Other programs know chess by the name that Lichess gives it. */
function variantTag(name: string): string {
  return `[Variant "${name === "chess" ? "Standard" : name.replaceAll(/["\\]/g, "\\$&")}"]`;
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

/** The games that there are stay, and the new one comes after them, or in place of a blank one. */
function newGame(place: Place, name: string): Partial<State> {
  const opened = open(place);
  const isBlank = /^\[Variant ".*"\]\s*\*$/.test(opened.record?.text.trim() ?? "");
  if (shelfOf(place).records.length === 0)
    return { ...NO_PLACE, variant: name, text: "", game: "1" };
  const game = `${variantTag(name)}\n\n*\n`;
  return {
    ...NO_PLACE,
    ...(isBlank ? store(place, { ...opened, isSound: true }, game) : append(place, game)),
  };
}

/**
 * Reads a FEN as that variant, and if it `mayReread`, a game without a tag too, unless that would
 * make a sound game faulty. Otherwise a new game begins.
 */
function changeVariant(place: Place, name: string, mayReread: boolean): Partial<State> {
  // The variant of the games without a tag may just have been renamed, or removed.
  const isGone = place.variant !== "chess" && !catalogOf(place.ini).catalog.has(place.variant);
  if (isGone)
    return { variant: "chess", ...changeVariant({ ...place, variant: "chess" }, name, mayReread) };
  const { record, isSound } = open(place);
  const fits = (): boolean => !isSound || open({ ...place, variant: name }).isSound;
  const rereads = !record || (mayReread && !tag(record, "variant") && fits());
  return rereads ? { ...NO_PLACE, variant: name } : newGame(place, name);
}
