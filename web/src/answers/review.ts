/** Position: the list of games, and one position of one of them. */

import type { GameTree, Node, Record } from "destrier";
import {
  LISTED,
  type ListedGame,
  type PositionQuestion,
  type Review,
  type Scene,
} from "../protocol";
import { abridge } from "./abridge";
import { attempt, capitalized, pictureOf, remembering } from "./common";
import { playables } from "./playable";
import { nodeAt, nodesOf, pageOf } from "./score";
import { catalogOf, iniProblem, open, type Shelf, shelfOf, tag } from "./shelf";
import { localName, originOf, describePiece } from "./subject";

export function review(question: PositionQuestion): Review {
  const [shelf, opened] = [shelfOf(question), open(question)];
  const { record, tree, isSound } = opened;
  const { catalog } = catalogOf(question.ini);
  const variant =
    opened.variant ?? attempt(() => catalog.get(tag(record, "variant") || question.variant));
  const found = search(shelf, question.search);
  const place = Math.max(record ? found.indexOf(record) : 0, 0);
  const listedFrom = question.listedFrom ?? place - (place % LISTED);
  const players = playersOf(record);
  const ofVariants = iniProblem(question.ini, variant?.name ?? question.variant);
  const problems = opened.problems.filter((problem) => !ofVariants.includes(problem));
  if (record && !isSound && !tag(record, "variant") && question.variant !== "chess") {
    problems.push(
      `It has no Variant tag, so it is read as ${question.variant}. Choose another below.`,
    );
  }
  return {
    variants: catalog.allNames(),
    variant: variant?.name ?? question.variant,
    games: Math.max(shelf.records.length, 1),
    listed: list(found, listedFrom),
    listedFrom,
    found: found.length,
    players,
    problem: problems.join("\n"),
    iniProblem: ofVariants,
    abridged: abridge(shelf, opened, question.ini, question.variant),
    scene: tree ? { ...sceneOf(tree, question, players, resultOf(record, tree)), isSound } : null,
  };
}

function playersOf(record: Record | undefined): string {
  const names = [tag(record, "white"), tag(record, "black")];
  return names.join("") && names.map((name) => name || "?").join(" – ");
}

/** A game may have its result only after its moves. */
function resultOf(record: Record | undefined, tree?: GameTree): string {
  const last = /(?:^|\s)(1-0|0-1|1\/2-1\/2)\s*$/.exec(record?.text.slice(-40) ?? "")?.[1];
  return tag(record, "result") || (last ?? tree?.headers.Result ?? "");
}

const search = remembering(({ records }: Shelf, words: string): Record[] => {
  const wanted = words.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = ({ headers }: Record): boolean => {
    const values = Object.values(headers).join(" ").toLowerCase();
    return wanted.every((word) => values.includes(word));
  };
  return wanted.length > 0 ? records.filter(fits) : records;
});

const list = remembering((records: Record[], start: number): ListedGame[] =>
  records.slice(start, start + LISTED).map((record) => {
    let fault = "";
    attempt(
      () => record.tree(),
      (problem) => (fault = problem.split("\n")[0]!.replace(/game \d+: /, "")),
    );
    const players = playersOf(record) || tag(record, "event") || firstWordsOf(record);
    return { number: record.number, players, result: resultOf(record), fault };
  }),
);

function firstWordsOf(record: Record): string {
  const moves = record.text
    .replaceAll(/^\s*\[.*\]\s*$/gm, "")
    .trim()
    .split(/\s+/, 6)
    .join(" ");
  const variant = tag(record, "variant").replace(/^standard$/i, "");
  return [capitalized(variant), moves === "*" ? "no moves" : moves.slice(0, 40)]
    .filter(Boolean)
    .join(": ");
}

const lineOf = remembering(nodesOf);

/** What is the same whichever piece is chosen. */
const positionAt = remembering((node: Node) => {
  const game = node.board();
  const pieces: Scene["pieces"] = new Map();
  for (const { square, side, letter } of game.pieceMap().values()) {
    pieces.set(square, { side, name: localName(game, letter), origin: originOf(game, square) });
  }
  const words = { fen: game.fen(), status: capitalized(game.status()), comment: node.comment };
  return { game, shown: { ...words, ...playables(game), pieces } };
});

function sceneOf(
  tree: GameTree,
  question: PositionQuestion,
  players: string,
  result: string,
): Omit<Scene, "isSound"> {
  const nodes = lineOf(tree, question.line);
  const node = nodeAt(nodes, question.ply);
  const { game, shown } = positionAt(node);
  const { diagram, ...subject } = describePiece(game, nodes, question);
  return {
    ...shown,
    ...subject,
    ...pageOf(tree, node, result),
    picture: pictureOf(
      diagram.withArrows(question.begun).withTitle(players || shown.fen),
      true,
      question.flip !== "",
    ),
    ply: nodes.indexOf(node),
    plies: nodes.length - 1,
  };
}
