/** Explore: reads the fields, and puts the chosen question about the piece and the board. */

import { Board, Navigator, Piece, type Wrap } from "destrier";
import { items } from "../link";
import type { Exploration, ExploreQuestion, Square } from "../protocol";
import { attempt, counted, MEND_THE_FIELD, pictureOf, remembering } from "./common";
import { factsOf, type Finding, tourOf, walksOf } from "./graph";
import { routeOf } from "./route";
import { extentOf, windowOf } from "./view";

const pieceFor = remembering((text: string) => {
  const piece = new Piece(text);
  const pattern = attempt(() => piece.picture().svg()) ?? "";
  const definition = [piece.betza, piece.description].filter(Boolean).join(", ");
  return { piece, shown: { name: piece.name, definition, pattern } };
});

const emptyBoard = remembering(
  (size: string, wrap: string) => new Board(size, { wrap: wrap as Wrap }),
);

/** The name in the picture of each square that is on the board. */
const namesOn = remembering((board: Board, list: string): Map<Square, Square> => {
  const on = items(list).filter((square) => board.has(square));
  return new Map(on.map((square) => [square, board.nameOf(square)]));
});

const withBlocks = remembering((board: Board, names: Map<Square, Square>, start: Square) => {
  return new Board(board, { blocked: [...names.values()].filter((square) => square !== start) });
});

const navigatorFor = remembering((piece: Piece, board: Board) => new Navigator(piece, board));

/** Blocks that are off the board or under the piece are kept for later, and have no effect. */
function boardOf({
  board,
  wrap,
  blocked,
  from,
  question,
}: ExploreQuestion): [Board, Map<Square, Square>] {
  const empty = emptyBoard(board, wrap);
  const start = question === "facts" ? "" : (attempt(() => empty.nameOf(from)) ?? "");
  const names = namesOn(empty, blocked);
  return [withBlocks(empty, names, start), new Map(names)];
}

export function explore(question: ExploreQuestion): Exploration {
  const answer: Exploration = {
    pieces: Piece.names(),
    picture: null,
    extent: null,
    names: new Map(),
    name: null,
    definition: "",
    pattern: "",
    headline: MEND_THE_FIELD,
    details: "",
    hasRoute: false,
    pieceProblem: "",
    boardProblem: "",
    squareProblem: "",
  };
  const noting = <T>(field: "piece" | "board" | "square", work: () => T): T | undefined =>
    attempt(work, (problem) => (answer[`${field}Problem`] = problem));

  const isBlank = question.piece.trim() === "";
  const mover = isBlank ? undefined : noting("piece", () => pieceFor(question.piece));
  const [board, names] = noting("board", () => boardOf(question)) ?? [];
  Object.assign(answer, mover?.shown, isBlank && { headline: "Type a piece's name, or its Betza" });
  if (!board || !names) return answer;

  const navigator = mover && noting("board", () => navigatorFor(mover.piece, board));
  const finding = navigator && noting("square", () => find(navigator, question));
  if (navigator && !attempt(() => board.nameOf(question.from)) && !finding) {
    answer.headline = "Choose a square to start from";
  }
  for (const stop of items(question.via))
    names.set(stop, attempt(() => board.nameOf(stop)) ?? stop);
  const { diagram, problem, ...words } = finding ?? {};
  const whole = diagram ?? board.picture({ window: windowOf(board, question) });
  const isLettered = !board.nameOf([1, 1]).includes(",");
  answer.picture = noting("board", () => pictureOf(whole, isLettered)) ?? null;
  answer.extent = question.question === "route" || !diagram ? extentOf(board) : null;
  return { ...answer, ...words, ...problem, names };
}

function find(navigator: Navigator, question: ExploreQuestion): Finding {
  if (question.question === "facts") return factsOf(navigator);
  const from = navigator.board.nameOf(question.from);
  if (question.question === "tour") return tourOf(navigator, from, question.closed !== "");
  if (question.question === "walks") return walksOf(navigator, from, question);
  return routeOf(navigator, from, question);
}

/** How many shortest routes there are, in words. */
export function count(question: ExploreQuestion): string {
  let refusal = "";
  const routes = attempt(
    () => {
      const navigator = navigatorFor(pieceFor(question.piece).piece, boardOf(question)[0]);
      return navigator.countRoutes(question.from, question.to);
    },
    (problem) => (refusal = `No count: ${problem.split("\n")[0]}`),
  );
  return routes === undefined ? refusal : counted(routes, "shortest route");
}
