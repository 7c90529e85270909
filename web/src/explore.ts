/** Explore: any piece on any board. */

import type { Point } from "./board";
import { all, element, hint, onClick, setChildren, setProblem, setSvg, setText } from "./dom";
import type { Anchor, Stroke } from "./gestures";
import { items, type State } from "./link";
import type { Mode, Page } from "./page";
import type { Exploration, ExploreQuestion, Square } from "./protocol";
import { centerAround, centerOf, nextSpan } from "./zoom";

/** The squares of the field Via, between which users may put spaces too. */
function stops(via: string): string[] {
  return items(via.replaceAll(/\s*,\s*/g, ",").replaceAll(/\s+/g, ";"));
}

function questionOf(state: State): ExploreQuestion {
  const { question, piece, board, wrap, from, to, blocked, closed, length } = state;
  const [via, { center, span, view }] = [stops(state.via).join(";"), state];
  return {
    question,
    piece,
    board,
    wrap,
    from,
    to,
    via,
    blocked,
    closed,
    length,
    center,
    span,
    view,
  };
}

export class Explore implements Mode {
  #page: Page;
  #answer: Exploration | undefined;
  /** The middle of the view. A drag moves it on before the picture follows. */
  #center: Point = { file: 0n, rank: 0n };
  /** The question whose count is shown. */
  #counted = "";
  #isCounting = false;
  /** While there is no target, the click after the one for the start sets it. */
  #isSecondClick = false;

  constructor(page: Page) {
    this.#page = page;
    const menu = element<HTMLSelectElement>("named-piece");
    menu.addEventListener("change", () => {
      page.update({ piece: menu.value });
      if (!menu.value) all('[name="piece"]')[0]?.focus();
    });
    for (const button of all("[data-board]")) {
      button.addEventListener("click", () => page.edit({ board: button.dataset.board }));
    }
    onClick("unblock", () => page.update({ blocked: "" }));
    onClick("zoom-in", () => this.zoom("in"));
    onClick("zoom-out", () => this.zoom("out"));
    onClick("recenter", () => page.update({ center: "", view: "" }));
    onClick("whole-route", () => {
      const { to, view } = page.state;
      page.update({ view: view ? "" : "route", to: to || (page.board.lingering ?? "") });
    });
  }

  get pointedKey(): "to" | undefined {
    const { tool, question, view } = this.#page.state;
    const hasTarget = question === "walks" || (question === "route" && !view);
    return hasTarget && tool !== "block" && tool !== "visit" ? "to" : undefined;
  }

  get zoomable(): boolean {
    return Boolean(this.#answer?.extent);
  }

  get pannable(): boolean {
    const { picture, extent } = this.#answer ?? {};
    if (!picture || !extent || this.#page.state.view) return false;
    return Math.max(picture.files, picture.ranks) < extent;
  }

  async refresh(state: State): Promise<void> {
    const [{ worker }, question] = [this.#page, questionOf(state)];
    this.#isCounting = false;
    element("unblock").hidden = state.blocked === "";
    const answer = await worker.ask("explore", question);
    this.#showAnswer(answer, state);

    // Counting can take far longer than the route, so it comes second.
    const subject = JSON.stringify({ ...question, center: "", span: "", view: "" });
    if (subject === this.#counted) return;
    this.#counted = "";
    setText("count", "");
    if (answer.hasRoute && !question.via && worker.idle) {
      this.#isCounting = true;
      setText("count", await worker.ask("count", question));
      this.#counted = subject;
    }
  }

  fail(reason: string): void {
    this.#counted = "";
    setText("count", reason);
    if (this.#isCounting) return;
    setText("distance", "No answer");
    setText("route", "");
  }

  consequences(edit: Partial<State>): Partial<State> {
    if ("tool" in edit) this.#isSecondClick = false;
    if ("question" in edit) return { view: "", tool: "start" };
    if ("from" in edit) return { center: "" };
    if (!("board" in edit)) return {};
    // The infinite board has no edges to join.
    return { center: "", view: "", ...(edit.board === "infinite" && { wrap: "neither" }) };
  }

  choose(square: Square): void {
    const { tool, via, to, question } = this.#page.state;
    if (tool === "target") return this.aim(square);
    if (tool === "visit") {
      const squares = this.#named(stops(via));
      if (!squares.delete(square)) squares.add(square);
      return this.#page.update({ via: [...squares].join(" ") });
    }
    this.#isSecondClick = question === "route" && !to && !via;
    const center = this.zoomable ? text(this.#center) : "";
    this.#page.update({ from: square, center, tool: this.#isSecondClick ? "target" : tool });
  }

  aim(square: Square): void {
    const { tool } = this.#page.state;
    this.#page.update({ to: square, tool: this.#isSecondClick ? "start" : tool });
    this.#isSecondClick = false;
  }

  stroke(first: Square): Stroke | undefined {
    const { tool, blocked } = this.#page.state;
    if (tool !== "block") return undefined;
    const squares = this.#named(items(blocked));
    const erases = squares.has(first);
    const paint = (square: Square): void => {
      if (squares.has(square) !== erases) return;
      if (!squares.delete(square)) squares.add(square);
      this.#page.update({ blocked: [...squares].join(";") });
    };
    return { paint, undo: () => this.#page.update({ blocked }) };
  }

  pan(files: number, ranks: number): void {
    this.#center = this.#page.board.moved(this.#center, files, -ranks);
    this.#page.update({ center: text(this.#center) });
  }

  zoom(direction: "in" | "out", anchor?: Anchor): void {
    const span = this.#nextSpan(direction);
    if (!span) return;
    if (anchor) this.#center = centerAround(anchor, span);
    const center = anchor || this.#page.state.center ? text(this.#center) : "";
    this.#page.update({ span: String(span), center, view: "" });
  }

  #nextSpan(direction: "in" | "out"): number | undefined {
    const { picture, extent } = this.#answer ?? {};
    const { span, view } = this.#page.state;
    if (!picture || !extent) return undefined;
    const now = view ? Math.max(picture.files, picture.ranks) : Number(span);
    return nextSpan(now, direction, extent);
  }

  /** The squares as the picture names them, however a link or a field writes them. */
  #named(squares: Square[]): Set<Square> {
    return new Set(squares.map((square) => this.#answer?.names.get(square) ?? square));
  }

  #showAnswer(answer: Exploration, state: State): void {
    this.#answer = answer;
    setProblem("piece-problem", answer.pieceProblem);
    setProblem("board-problem", answer.boardProblem);
    setProblem("square-problem", answer.squareProblem);
    const taps = state.tool === "target" ? "Tap the target" : "Tap a start, then a target";
    const advice = hint("Point at a square for its route", taps);
    setText("distance", answer.headline || advice);
    setText("route", answer.details);
    setText("definition", answer.definition);
    setSvg("pattern", answer.pattern);
    setChildren("named-piece", answer.pieces, (names) => [
      ...names.map((name) => new Option(name)),
      new Option("(your own)", ""),
    ]);
    element<HTMLSelectElement>("named-piece").value = answer.name ?? "";
    if (!answer.picture) return;
    if (this.#page.state.center === state.center) this.#center = centerOf(answer.picture);
    element("zoom").hidden = !this.zoomable;
    for (const way of ["in", "out"] as const) {
      element(`zoom-${way}`).ariaDisabled = String(!this.#nextSpan(way));
    }
    element("whole-route").ariaPressed = String(state.view !== "");
    element("whole-route").hidden = !answer.hasRoute && !state.view;
    this.#page.show(answer.picture);
  }
}

function text({ file, rank }: Point): Square {
  return `${file},${rank}`;
}
