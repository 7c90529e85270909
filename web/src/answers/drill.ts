/**
 * Drills: setting a task, and judging an attempt at it.
 *
 * A task is a list of squares: the one to name the colour of; the knight's start and target; or
 * those and then the queen's square.
 */

import { Board, color, DestrierError, Navigator, neighbors } from "destrier";
import { items } from "../link";
import type { DrillQuestion, Judgement, Square } from "../protocol";
import { attempt, counted, pictureOf, routeText } from "./common";

const BOARD = new Board();
const KNIGHT = new Navigator("knight", BOARD);

const SQUARES_IN_A_TASK: Record<string, number> = { color: 1, knight: 2, queen: 3 };

const OPEN: Judgement = {
  picture: null,
  knight: null,
  flashcard: "",
  prompt: "",
  feedback: "",
  verdict: "open",
};

/** The queen's square, and all that she guards. */
function guardedBy(queen: Square): Square[] {
  return [queen, ...neighbors(queen, { piece: "queen" })];
}

/** A link may have the knight start on a guarded square, so that one is never blocked. */
function knightAvoiding(queen: Square, from: Square): Navigator {
  const blocked = guardedBy(queen).filter((square) => square === queen || square !== from);
  return new Navigator("knight", { blocked });
}

/** A task that has an answer, and is not over in a move or two. */
export function deal(drill: string): Square[] {
  if (!(drill in SQUARES_IN_A_TASK)) throw new DestrierError("invalid", "There is no such drill.");
  const squares = [...BOARD];
  const pick = (): Square => squares[Math.floor(Math.random() * squares.length)]!;
  for (;;) {
    const [from, to, queen] = [pick(), pick(), pick()];
    const fewest = KNIGHT.distance(from, to)!;
    if (drill === "color") return [from];
    if (drill === "knight" && fewest >= 3) return [from, to];
    if (drill !== "queen" || guardedBy(queen).includes(from)) continue;
    // The queen must matter.
    const moves = attempt(() => knightAvoiding(queen, from).distance(from, to)) ?? 0;
    if (moves > fewest) return [from, to, queen];
  }
}

export function judge({ drill, task, attempt: answers }: DrillQuestion): Judgement {
  const squares = items(task).map((square) => BOARD.nameOf(square));
  const [from = "", to = "", queen] = squares;
  const judgement =
    squares.length === SQUARES_IN_A_TASK[drill] &&
    (drill === "color"
      ? judgeColor(from, items(answers))
      : judgeRoute(from, to, queen, items(answers)));
  if (!judgement) throw new DestrierError("invalid", "The link names no task with an answer.");
  return judgement;
}

function judgeColor(square: Square, [guess]: string[]): Judgement {
  const prompt = `Is ${square} light or dark?`;
  if (!guess) return { ...OPEN, prompt, flashcard: square };
  const isRight = guess === color(square);
  return {
    ...OPEN,
    prompt,
    picture: pictureOf(BOARD.picture().withTargets(square).withTitle(prompt), true),
    feedback: `${isRight ? "Right" : "No"}: ${square} is ${color(square)}.`,
    verdict: isRight ? "right" : "wrong",
  };
}

/**
 * The attempt is a miss at the first move that no shortest route makes. A click that is no knight's
 * move is a slip of the hand, and is passed over.
 */
function judgeRoute(
  from: Square,
  to: Square,
  queen: Square | undefined,
  clicks: Square[],
): Judgement | undefined {
  const knight = queen ? knightAvoiding(queen, from) : KNIGHT;
  const fewest = knight.distance(from, to);
  if (fewest === null) return undefined;
  let [route, here, feedback, verdict] = [[from], from, "", "open" as Judgement["verdict"]];
  for (const next of clicks) {
    if (here === to) break;
    if (!KNIGHT.neighbors(here).includes(next)) {
      feedback = `A knight cannot go from ${here} to ${next}. Try another square.`;
      continue;
    }
    const miss =
      (next === queen && "The queen may not be taken") ||
      (knight.board.isBlocked(next) && `The queen guards ${next}`) ||
      (knight.distance(next, to) !== fewest - route.length &&
        `${here} → ${next} is on no shortest route`);
    if (miss) {
      // The answer keeps the moves that were good.
      route = [...route, ...knight.route(here, to)!.slice(1)];
      feedback = `${miss}. It takes ${counted(fewest, "move")}: ${routeText(route)}.`;
      [here, verdict] = [from, "wrong"];
      break;
    }
    route.push((here = next));
    feedback = routeText(route);
  }
  if (here === to)
    [feedback, verdict] = [`Right: ${counted(fewest, "move")} is the fewest.`, "right"];

  let prompt = `Take the knight from ${from} to ${to} in the fewest moves`;
  let diagram = BOARD.picture().withTargets(to).withRoute(route);
  if (queen) {
    prompt += ", never stopping where the queen could take it";
    diagram = diagram.withPiece(queen, "queen", "black");
  }
  const picture = pictureOf(diagram.withPiece(here, "knight").withTitle(prompt), true);
  return { ...OPEN, picture, knight: here, prompt, feedback, verdict };
}
