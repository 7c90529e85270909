/** Explore's questions about the whole board: tours, walks and facts. */

import { DestrierError, Graph, type Navigator, type Picture } from "destrier";
import type { Exploration, ExploreQuestion, Square } from "../protocol";
import { attempt, counted, remembering, routeText } from "./common";
import { extentOf } from "./view";

/** The answer to one of Explore's questions. Without a `diagram`, the bare board is shown. */
export interface Finding extends Pick<Exploration, "headline" | "details"> {
  diagram?: Picture;
  hasRoute?: boolean;
  problem?: Partial<Pick<Exploration, "boardProblem" | "squareProblem">>;
}

/** The longest side of a board whose tour is drawn. */
const LARGEST_TOUR = 300;

const MOST_SQUARES = 1e6;

const graphOf = remembering(({ piece, board }: Navigator) => new Graph(piece, board));

/** What `find` gives, or else why there is no answer. */
function answering(find: () => Finding): Finding {
  let details = "";
  return attempt(find, (problem) => (details = problem)) ?? { headline: "No answer", details };
}

export const tourOf = remembering((navigator: Navigator, from: Square, closed: boolean) =>
  answering(() => {
    const [files, ranks] = navigator.board.size ?? [0, 0];
    if (files * ranks > MOST_SQUARES) {
      const message = "The page lists tours of up to 10^6 squares. The command line goes further.";
      throw new DestrierError("limit", message);
    }
    const tour = graphOf(navigator).tour(from, { closed });
    const [kind, route] = [closed ? "closed tour" : "tour", tour.route];
    const extent = extentOf(navigator.board) ?? 0;
    if (!route) {
      const diagram = extent
        ? undefined
        : navigator.board.picture().withPiece(from, navigator.piece);
      return { headline: `There is no ${kind} from ${from}`, details: tour.reason!, diagram };
    }
    const headline = `A ${kind} of ${counted(route.length, "square")} from ${from}`;
    if (extent > LARGEST_TOUR) {
      return { headline, details: `${routeText(route)}\nIt is too large to draw here.` };
    }
    return { headline, details: routeText(route), diagram: tour.picture().withTitle(headline) };
  }),
);

const walksFrom = remembering((navigator: Navigator, from: Square, length: bigint) => {
  const graph = graphOf(navigator);
  return { diagram: graph.walksPicture(from, { length }), ...graph.walks(from, { length }) };
});

export function walksOf(navigator: Navigator, from: Square, question: ExploreQuestion): Finding {
  if (!/^\s*\d{1,18}\s*$/.test(question.length)) {
    throw new DestrierError("invalid", "the number of moves is a whole number, below 10^18");
  }
  const to = question.to.trim() && navigator.board.nameOf(question.to);
  return answering(() => {
    const length = BigInt(question.length);
    const { diagram, count, ends } = walksFrom(navigator, from, length);
    const headline = `${counted(count, "walk")} of ${counted(length, "move")} from ${from}`;
    const lines = [`They end on ${counted(ends, "square")}.`];
    if (to)
      lines.push(
        `To ${to}: ${counted(graphOf(navigator).walks(from, to, { length }).count, "walk")}.`,
      );
    // The view must not grow to take in a far target.
    const shown = diagram.withWindow(diagram.window).withTargets(to || []);
    return { headline, details: lines.join("\n"), diagram: shown.withTitle(headline) };
  });
}

export const factsOf = remembering((navigator: Navigator) =>
  answering(() => {
    const graph = graphOf(navigator);
    const { squares, moves, mobility, components, diameter, meanDistance } = graph.facts();
    const headline = `${counted(squares, "free square")}, ${counted(moves, "move")}`;
    const lines = [
      `Moves from a square, on average: ${mobility.toFixed(2)}`,
      `Groups of squares that reach each other: ${components}`,
      `Greatest distance: ${diameter}`,
      `Mean distance: ${meanDistance.toFixed(2)}`,
    ];
    const diagram = extentOf(navigator.board) ? undefined : attempt(() => graph.picture());
    return { headline, details: lines.join("\n"), diagram: diagram?.withTitle(headline) };
  }),
);
