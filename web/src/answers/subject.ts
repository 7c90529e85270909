/** The chosen piece of a position: its moves, its history, or its routes. */

import { Game, type Node, type Picture, type PieceHistory, Planner } from "destrier";
import type { PositionQuestion, Scene, Square } from "../protocol";
import { attempt, capitalized, counted, remembering, routeText } from "./common";
import { numbering } from "./score";

type PieceDescription = Pick<Scene, "chosen" | "subject" | "findings"> & { diagram: Picture };

/** What its players call the piece that has this letter or name. */
export function localName(game: Game, piece: string): string {
  const types = game.variant.pieceTypes;
  return types.find(({ letter, name }) => piece === letter || piece === name)?.localName ?? piece;
}

/**
 * How a link names the piece on `square`: by where it began, so that it can be followed from move to
 * move. One that began in a hand has no such square, and is `@` and its square now.
 */
export function originOf(game: Game, square: Square): string {
  const origin = game.history(square).origin.square;
  const found = attempt(() => game.history(origin, { origin: true }));
  return found?.current?.square === square ? origin : `@${square}`;
}

/** `nodes` are the line of the game, from its root. */
export function describePiece(
  game: Game,
  nodes: Node[],
  question: PositionQuestion,
): PieceDescription {
  const { origin, show, target } = question;
  const control = question.control !== "";
  // A link may name a square on which no piece began, and then none is chosen.
  const followed = { history: origin.replace(/^@/, ""), origin: origin[0] !== "@" };
  const history = attempt(() => game.history(followed.history, { origin: followed.origin }));
  if (!history)
    return { chosen: null, subject: "", findings: "", diagram: game.picture({ control }) };

  const { side, letter, square } = history.current ?? history.origin;
  const place = `${history.current ? "on" : "that began on"} ${square}`;
  const subject = capitalized(`${side} ${localName(game, letter)} ${place}`);
  const about = { chosen: history.current && square, subject };
  if (show === "history" || !history.current) {
    const findings = historyText(game, nodes, history);
    return { ...about, findings, diagram: game.picture({ control, ...followed }) };
  }
  if (show === "moves") {
    const [findings, ends] =
      side === game.turn ? movesNow(game, square) : movesLater(game, square, side);
    const arrows = [...new Set(ends)].map((end) => [square, end] as const);
    return { ...about, findings, diagram: game.picture({ control, arrows }).withTargets(square) };
  }
  const planner = plannerFor(game, show === "safe");
  const diagram = control ? game.picture({ control }) : planner.map(square).picture();
  const route = attempt(() => planner.route(square, target));
  if (route === undefined || route?.length === 1) return { ...about, findings: "", diagram };
  if (route) {
    const count = counted(planner.countRoutes(square, target), "shortest route");
    const findings = `${counted(route.length - 1, "move")}: ${routeText(route)}\n${count}`;
    return { ...about, findings, diagram: diagram.withRoute(route) };
  }
  return {
    ...about,
    findings: whyNot(planner, square, target),
    diagram: diagram.withTargets(target),
  };
}

const plannerFor = remembering((game: Game, safe: boolean) => new Planner(game, { safe }));

/** The moves of the piece on `square` in words, and where they end. */
function movesNow(game: Game, square: Square): [string, Square[]] {
  const moves = game.movesFrom(square);
  const names = [...new Set(moves.map((move) => game.san(move).split(",")[0]))];
  const text = `${counted(names.length, "move")}: ${names.join(", ")}`;
  return [names.length > 0 ? text : "It has no legal move.", moves.map((move) => move.toSquare)];
}

/** The same for a piece of the side that is not to move. */
function movesLater(game: Game, square: Square, side: "white" | "black"): [string, Square[]] {
  const turned = game.copy();
  turned.turn = side;
  const [text, ends] = movesNow(turned, square);
  return [`${text}\nThat is if it were ${capitalized(side)}'s turn.`, ends];
}

function whyNot(planner: Planner, from: Square, target: Square): string {
  const { position, safe } = planner;
  const [piece, to] = [position.pieceAt(from)!, plainName(target)];
  // The piece hides nothing from where it stands now.
  const without = new Game(position);
  without.removePieceAt(from);
  const enemies = safe ? without.attackers(piece.side === "white" ? "black" : "white", to) : [];
  if (enemies.length > 0 && position.pieceAt(to)?.side !== piece.side) {
    const names = enemies.map(
      (it) => `the ${it.side} ${localName(without, it.letter)} on ${it.square}`,
    );
    return `${to} is attacked by ${new Intl.ListFormat("en").format(names)}.`;
  }
  // The first three lines give the distance and the method.
  const reasons = planner.explain(from, to).split("\n").slice(3);
  return `${to} is unreachable: ${reasons.join("; ")}.`;
}

/** A link may write `b8` as `2,8`. */
function plainName(square: Square): Square {
  const [file, rank] = square.match(/\d+/g) ?? [];
  return rank ? `${String.fromCharCode(96 + Number(file))}${rank}` : square.trim().toLowerCase();
}

function historyText(game: Game, nodes: Node[], { moves, capturedPlies }: PieceHistory): string {
  const numberOf = numbering(game.root());
  const moveAt = (ply: number): string => `${numberOf(ply)} ${nodes[ply]!.san()}`;
  const events = moves.map(({ ply, fromSquare, toSquare, traversed, kind, promotion }) => {
    const through = traversed.length > 0 ? ` through ${traversed.join(", ")}` : "";
    const victim = nodes[ply - 1]!.position().capturedPiece(nodes[ply]!.uci());
    const parts = [
      kind === "drop" ? `dropped on ${toSquare}` : `${fromSquare} → ${toSquare}${through}`,
      victim && `takes the ${localName(game, victim.letter)}`,
      promotion && `becomes a ${localName(game, promotion)}`,
    ];
    return { ply, text: `${moveAt(ply)}: ${parts.filter(Boolean).join(", ")}` };
  });
  events.push(...capturedPlies.map((ply) => ({ ply, text: `${moveAt(ply)}: it is captured` })));
  const lines = events.toSorted((a, b) => a.ply - b.ply).map((event) => event.text);
  return lines.join("\n") || "It has not moved.";
}
