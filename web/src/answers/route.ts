/** Explore's first question: a piece's map, and its route to one square or through several. */

import type { Navigator, Picture } from "destrier";
import { items } from "../link";
import type { ExploreQuestion, Square } from "../protocol";
import { attempt, counted, MEND_THE_FIELD, remembering, routeText } from "./common";
import type { Finding } from "./graph";
import { spanOf, WIDEST, type Window, windowOf } from "./view";

/** The longest route without stops that is drawn and listed, unless the whole of it is asked for. */
const LONGEST_SHOWN = 5000n;

interface Way {
  headline: string;
  route: Square[] | null;
  hasRoute: boolean;
}

const heatMap = remembering((navigator: Navigator, from: Square, corners: string): Picture => {
  return navigator.map(from, { window: corners.split(" ") as [Square, Square] }).picture();
});

function wayTo(navigator: Navigator, from: Square, to: Square | null, via: Square[]): Way {
  const { board } = navigator;
  const blocked = [...via, to].find((square) => square && board.isBlocked(square));
  if (blocked) return { headline: `${blocked} is blocked`, route: null, hasRoute: false };
  let route: Square[] | null = null;
  let moves: bigint | null = null;
  if (via.length > 0) {
    route = navigator.route(from, to, { via });
    moves = route && BigInt(route.length - 1);
  } else if (to) {
    moves = navigator.distance(board.coordinates(from), to);
    if (moves !== null && moves <= LONGEST_SHOWN) route = navigator.route(from, to);
  } else {
    return { headline: "", route, hasRoute: false };
  }
  const stops = via.length > 3 ? counted(via.length, "square") : via.join(" and ");
  const ends = [from, to && `to ${to}`, stops && `via ${stops}`].filter(Boolean).join(" ");
  const length = moves === null ? "unreachable" : counted(moves, "move");
  return { headline: `${ends}: ${length}`, route, hasRoute: moves !== null };
}

export function routeOf(navigator: Navigator, from: Square, question: ExploreQuestion): Finding {
  const { board, piece } = navigator;
  const problem: Finding["problem"] = {};
  const asked = attempt(
    () => {
      const to = question.to.trim() ? board.nameOf(question.to) : null;
      const via = items(question.via).map((square) => board.nameOf(square));
      return { to, via, ...wayTo(navigator, from, to, via) };
    },
    (text) => (problem.squareProblem = text),
  );
  const { to = null, via = [], route = null, hasRoute = false } = asked ?? {};
  const note = (text: string): string => (problem.boardProblem = text);
  const fitted =
    question.view && hasRoute
      ? attempt(() => navigator.picture(from, to, via.length > 0 ? { via } : {}), note)
      : undefined;
  const window: Window = fitted?.window ?? windowOf(board, question);

  let diagram = fitted;
  if (!diagram || (route && spanOf(window) <= WIDEST)) {
    diagram =
      attempt(() => heatMap(navigator, from, window.join(" ")), note) ??
      board.picture({ window }).withPiece(from, piece);
    const targets = route || !to ? via : [...via, to];
    diagram = diagram.withRoute(route ?? []).withTargets(targets);
  }
  return {
    diagram: diagram.withTitle(`Distances of the ${piece.name ?? piece} from ${from}`),
    headline: asked?.headline ?? MEND_THE_FIELD,
    details: routeText(route ?? []),
    hasRoute,
    problem,
  };
}
