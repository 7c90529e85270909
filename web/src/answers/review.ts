/** Position: the list of games, and one position of one of them. */

import type { Game, GameTree, Move, Node, Record } from "destrier";
import type { ListedGame, Playable, PositionQuestion, Review, Scene } from "../protocol";
import { abridge } from "./abridge";
import { attempt, capitalized, pictureOf, remembering } from "./common";
import { nodeAt, nodesOf, pageOf } from "./score";
import { catalogOf, iniProblem, open, type Shelf, shelfOf, tag } from "./shelf";
import { localName, originOf, study } from "./subject";

/** The most games that are listed at once. */
const LISTED = 100;

export function review(question: PositionQuestion): Review {
  const [shelf, opened] = [shelfOf(question), open(question)];
  const { record, tree, isSound } = opened;
  const { catalog } = catalogOf(question.ini);
  const variant =
    opened.variant ?? attempt(() => catalog.get(tag(record, "variant") || question.variant));
  const found = search(shelf, question.search);
  const start = Math.floor(Math.max(record ? found.indexOf(record) : 0, 0) / LISTED) * LISTED;
  const players = playersOf(record);
  const ofVariants = iniProblem(question.ini, variant?.name ?? question.variant);
  return {
    variants: catalog.allNames(),
    variant: variant?.name ?? question.variant,
    isTagged: variant !== undefined && tag(record, "variant") !== "",
    games: Math.max(shelf.records.length, 1),
    listed: list(found, start),
    found: found.length,
    players,
    problem: opened.problems.filter((problem) => !ofVariants.includes(problem)).join("\n"),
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
    const players = playersOf(record) || tag(record, "event") || "Unnamed";
    return { number: record.number, players, result: resultOf(record), fault };
  }),
);

const lineOf = remembering(nodesOf);

/** What is the same whichever piece is chosen. */
const positionAt = remembering((node: Node) => {
  const game = node.board();
  const pieces: Scene["pieces"] = new Map();
  for (const { square, side, letter } of game.pieceMap().values()) {
    pieces.set(square, { side, name: localName(game, letter), origin: originOf(game, square) });
  }
  const sans = game.legalMoves("san");
  const moves = game.legalMoves().map((move, index) => playable(game, move, sans[index]!));
  const hand = Object.entries(game.hand(game.turn)).flatMap(([letter, count]) => {
    const [symbol, name] = [symbolOf(game, letter), capitalized(localName(game, letter))];
    return moves.some((move) => move.from === symbol) ? [{ symbol, name, count }] : [];
  });
  const [fen, status] = [game.fen(), capitalized(game.status())];
  return { game, shown: { fen, status, comment: node.comment, pieces, hand, moves } };
});

/** A piece in hand may be dropped as its promoted form, so the plus sign is left out. */
function symbolOf(game: Game, letter: string): string {
  return (game.turn === "white" ? letter : letter.toLowerCase()).replace("+", "");
}

function playable(game: Game, move: Move, san: string): Playable {
  const { uci, fromSquare, toSquare, kind, promotion, wall } = move;
  const [from, to] = [
    kind === "drop" ? symbolOf(game, uci.split("@")[0]!) : fromSquare,
    [toSquare],
  ];
  if (kind === "castling") {
    const rooks = game.castlingRights.filter((rook) => rook.slice(1) === fromSquare.slice(1));
    to.push(...rooks.filter((rook) => rook < fromSquare === san.startsWith("O-O-O")));
  }
  const bare = wall ? san.split(",")[0]! : san;
  const piece = game.variant.pieceTypes.find((type) => type.name === promotion)?.localName;
  const name = kind === "pass" ? "pass" : (piece ?? promotion);
  return { uci, from, to, label: name ? `${capitalized(name)} (${bare})` : bare, wall };
}

function sceneOf(
  tree: GameTree,
  question: PositionQuestion,
  players: string,
  result: string,
): Omit<Scene, "isSound"> {
  const nodes = lineOf(tree, question.line);
  const node = nodeAt(nodes, question.ply);
  const { game, shown } = positionAt(node);
  const { diagram, ...subject } = study(game, nodes, question);
  return {
    ...shown,
    ...subject,
    ...pageOf(tree, node, result),
    picture: pictureOf(diagram.withTitle(players || shown.fen), true, question.flip !== ""),
    ply: nodes.indexOf(node),
    plies: nodes.length - 1,
  };
}
