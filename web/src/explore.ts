/** Explore: any piece on any board. */

import { shifted } from "./board";
import { all, element, onClick, setProblem, setSvg, setText } from "./dom";
import { items, type State } from "./link";
import type { Mode, Page } from "./page";
import type { Square } from "./protocol";

/** The zoom levels, as squares across the picture. */
const SPANS = [9, 13, 17, 25, 33, 49, 75, 151, 301];

export class Explore implements Mode {
  #page: Page;
  #tool = "start";
  /** The middle of the view, if there is more board than is shown. */
  #center: Square | null = null;
  /** The question whose count is shown. */
  #counted = "";

  constructor(page: Page, pieces: string[]) {
    this.#page = page;
    const menu = element<HTMLSelectElement>("named-piece");
    menu.append(...pieces.map((name) => new Option(name)), new Option("(your own)", ""));
    menu.addEventListener("change", () => {
      if (menu.value) page.update({ piece: menu.value });
      else all('[name="piece"]')[0]?.focus();
    });
    for (const tool of all<HTMLInputElement>('[name="tool"]')) {
      tool.checked = tool.value === this.#tool;
      tool.addEventListener("change", () => {
        this.#tool = tool.value;
        page.update({});
      });
    }
    for (const button of all("[data-board]")) {
      button.addEventListener("click", () =>
        page.update({ board: button.dataset.board, center: "" }),
      );
    }
    onClick("unblock", () => page.update({ blocked: "" }));
    onClick("zoom-in", () => this.zoom("in"));
    onClick("zoom-out", () => this.zoom("out"));
    onClick("recenter", () => page.update({ center: "" }));
  }

  get pannable(): boolean {
    return this.#center !== null;
  }

  get painting(): boolean {
    return this.#tool === "block";
  }

  async refresh(): Promise<void> {
    const { engine, state } = this.#page;
    const { piece, board, from, center } = state;
    const to = (this.painting ? undefined : this.#page.pointed) ?? state.to;
    const blocked = items(state.blocked);
    const question = { piece, board, from, to, blocked, center, span: Number(state.span) };
    const answer = await engine.ask("explore", question);

    setProblem("piece-problem", answer.pieceProblem);
    setProblem("board-problem", answer.boardProblem);
    setProblem("square-problem", answer.squareProblem);
    setText("distance", answer.headline || "Mend the field that is marked below");
    setText("route", answer.route);
    setText("definition", answer.definition);
    setSvg("pattern", answer.pattern);
    element<HTMLSelectElement>("named-piece").value = answer.name ?? "";
    element<HTMLButtonElement>("unblock").disabled = blocked.length === 0;
    if (answer.picture) {
      // A drag may have moved on since the question was asked.
      if (this.#page.state.center === center) this.#center = answer.center;
      element("zoom").hidden = !this.pannable;
      this.#page.show(answer.picture);
    }

    // Counting can take far longer than the route, so it comes second.
    const subject = JSON.stringify([piece, board, from, to, blocked]);
    if (subject === this.#counted) return;
    this.#counted = "";
    setText("count", "");
    if (answer.hasRoute && engine.idle) {
      setText("count", await engine.ask("count", question));
      this.#counted = subject;
    }
  }

  fail(reason: string): void {
    this.#counted = "";
    setText("count", reason);
  }

  consequences(edit: Partial<State>): Partial<State> {
    return "from" in edit || "board" in edit ? { center: "" } : {};
  }

  choose(square: Square): void {
    if (this.#tool === "target") this.aim(square);
    else this.#page.update({ from: square, center: this.#center ?? "" });
  }

  aim(square: Square): void {
    this.#page.update({ to: square });
  }

  brush(first: Square): ((square: Square) => void) | undefined {
    if (!this.painting) return undefined;
    const blocked = new Set(items(this.#page.state.blocked));
    const erasing = blocked.has(first);
    return (square) => {
      if (blocked.has(square) !== erasing) return;
      if (erasing) blocked.delete(square);
      else blocked.add(square);
      this.#page.update({ blocked: [...blocked].join(";") });
    };
  }

  pan(files: number, ranks: number): void {
    if (!this.#center) return;
    this.#center = shifted(this.#center, files, ranks);
    this.#page.update({ center: this.#center });
  }

  zoom(direction: "in" | "out"): void {
    const now = Number(this.#page.state.span);
    const span =
      direction === "in"
        ? SPANS.findLast((other) => other < now)
        : SPANS.find((other) => other > now);
    if (span && this.pannable) this.#page.update({ span: String(span) });
  }
}
