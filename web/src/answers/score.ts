/**
 * The score sheet of a game, and the places in it.
 *
 * A place is a `ply` and a `line`. The line lists where it leaves the first of the moves: `18:1`
 * means that ply 18 is the second of those that are given.
 */

import type { GameTree, Node, Position } from "destrier";
import { items } from "../link";
import type { Place, Word } from "../protocol";
import { remembering } from "./common";

/** The most words that are shown at once. */
const PAGE = 600;

const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** The root and the nodes after it, to the end of `line`. */
export function nodesOf(tree: GameTree, line: string): Node[] {
  const turns = items(line).map((turn) => turn.split(":").map(Number));
  let nodes: Node[] = [tree, ...tree.mainline()];
  for (const [ply = 0, index = 0] of turns) {
    const branch = nodes[ply - 1]?.variations[index];
    if (branch) nodes = [...nodes.slice(0, ply), branch, ...branch.mainline()];
  }
  return nodes;
}

export function nodeAt(nodes: Node[], ply: string): Node {
  return nodes[Math.min(Number(ply || Infinity), nodes.length - 1)]!;
}

export function pathTo(node: Node): Pick<Place, "line" | "ply"> {
  const [turns, plies] = [[] as string[], node.ply()];
  for (let ply = plies; node.parent; [node, ply] = [node.parent, ply - 1]) {
    const index = node.parent.variations.indexOf(node);
    if (index > 0) turns.unshift(`${ply}:${index}`);
  }
  return { line: turns.join(";"), ply: String(plies) };
}

/** `12.` or `12...` for a ply of a game that begins at `start`. */
export function numbering(start: Position): (ply: number) => string {
  const before = 2 * start.fullmoveNumber + Number(start.turn === "black") - 1;
  return (ply) => `${(before + ply) >> 1}${(before + ply) % 2 === 0 ? "." : "..."}`;
}

const sheetOf = remembering((tree: GameTree, result: string) => {
  const [words, places] = [[] as Word[], new Map<Node, number>()];
  const numberOf = numbering(tree.position());
  const add = (kind: Word["kind"], text: string, line: string): void => {
    if (text) words.push({ kind, text, isInVariation: line !== "" });
  };
  const addMove = (node: Node, line: string, ply: number): void => {
    add("comment", node.startingComment, line);
    const needsNumber = !numberOf(ply).endsWith("..") || words.at(-1)?.kind !== "move";
    const signs = node.nags.map((nag) => GLYPHS[nag] ?? ` $${nag}`).join("");
    const text = `${needsNumber ? `${numberOf(ply)} ` : ""}${node.san()}${signs}`;
    places.set(node, words.push({ kind: "move", text, isInVariation: line !== "", line, ply }) - 1);
    add("comment", node.comment, line);
  };
  // A list of what is still to write takes the place of recursion, for which a game can be too deep.
  const waiting: (() => void)[] = [];
  const addAfter = (node: Node, line: string, ply: number): void => {
    const [first, ...others] = node.variations;
    if (!first) return;
    addMove(first, line, ply + 1);
    waiting.push(() => addAfter(first, line, ply + 1));
    for (const [index, other] of [...others.entries()].toReversed()) {
      const branch = [...items(line), `${ply + 1}:${index + 1}`].join(";");
      waiting.push(
        () => add("bracket", ")", branch),
        () => addAfter(other, branch, ply + 1),
        () => addMove(other, branch, ply + 1),
        () => add("bracket", "(", branch),
      );
    }
  };
  add("comment", tree.comment, "");
  addAfter(tree, "", 0);
  while (waiting.length > 0) waiting.pop()!();
  add("result", result === "*" ? "" : result, "");
  return { words, places };
});

/** The page of the sheet that has the move of `node`, and that move's place on it. */
export function pageOf(
  tree: GameTree,
  node: Node,
  result: string,
): { words: Word[]; current: number } {
  const { words, places } = sheetOf(tree, result);
  const place = places.get(node) ?? -1;
  const start = Math.floor(Math.max(place, 0) / PAGE) * PAGE;
  return { words: words.slice(start, start + PAGE), current: place - start };
}
