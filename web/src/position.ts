/** Position: a FEN or a game, and what each piece can do in it. */

import { all, element, onClick, setProblem, setText } from "./dom";
import type { State } from "./link";
import type { Mode, Page } from "./page";
import type { Review, Square } from "./protocol";

/** Past this many characters of PGN, a link holds only the tags and moves of the chosen game. */
const LONG_TEXT = 4000;

/** The most moves that are listed at once. */
const LISTED = 600;

export class PositionMode implements Mode {
  #page: Page;
  #review: Review | undefined;
  #listed = "";

  constructor(page: Page, variants: string[]) {
    this.#page = page;
    all('[name="variant"]')[0]?.append(...variants.map((name) => new Option(name)));
    onClick("first", () => this.step(-Infinity));
    onClick("back", () => this.step(-1));
    onClick("forward", () => this.step(1));
    onClick("last", () => this.step(Infinity));
  }

  get #showsRoutes(): boolean {
    return ["safe", "routes"].includes(this.#page.state.show);
  }

  async refresh(): Promise<void> {
    const { engine, state, pointed } = this.#page;
    const review = await engine.ask("review", {
      variant: state.variant,
      text: state.text,
      game: Number(state.game),
      ply: state.ply ? Number(state.ply) : null,
      origin: state.origin,
      target: (this.#showsRoutes ? pointed : undefined) ?? state.target,
      show: state.show,
      control: state.control !== "",
      flip: state.flip !== "",
    });
    this.#review = review;
    this.#page.show(review.picture);
    setProblem("text-problem", review.problem);
    for (const id of ["players", "status", "subject", "findings"] as const) setText(id, review[id]);
    setText("game-label", `Game, of ${review.games}`);
    element("games").hidden = review.games < 2 && state.game === "1";
    element<HTMLInputElement>("fen").value = review.fen;
    for (const id of ["first", "back"]) element(id).ariaDisabled = String(review.ply === 0);
    for (const id of ["forward", "last"]) {
      element(id).ariaDisabled = String(review.ply === review.moves.length);
    }
    this.#listMoves(review);
  }

  #listMoves({ moves, ply }: Review): void {
    const list = element("moves");
    const start = Math.floor(Math.max(ply - 1, 0) / LISTED) * LISTED;
    const listed = moves.slice(start, start + LISTED);
    if (this.#listed !== `${start} ${listed}`) {
      this.#listed = `${start} ${listed}`;
      const buttons = listed.map((move, index) => {
        const button = document.createElement("button");
        button.textContent = move;
        button.tabIndex = -1;
        button.addEventListener("click", () => this.#page.update({ ply: `${start + index + 1}` }));
        return button;
      });
      list.replaceChildren(...buttons);
    }
    const [before, current] = [
      list.querySelector("[aria-current]"),
      list.children[ply - 1 - start],
    ];
    if (current === before) return;
    before?.removeAttribute("aria-current");
    if (current instanceof HTMLElement) {
      current.ariaCurrent = "step";
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
    }
  }

  fail(reason: string): void {
    this.#review = undefined;
    this.#listed = "";
    this.#page.show(null);
    setProblem("text-problem", reason);
    for (const id of ["players", "status", "findings", "moves"]) setText(id, "");
    setText("subject", "No position");
    element<HTMLInputElement>("fen").value = "";
    element("games").hidden = this.#page.state.game === "1";
  }

  consequences(edit: Partial<State>): Partial<State> {
    const afresh = { ply: "", origin: "", target: "" };
    if ("text" in edit) return { ...afresh, game: "1" };
    if ("variant" in edit || "game" in edit) return afresh;
    return "show" in edit ? { control: "" } : {};
  }

  abridged(): Partial<State> {
    if (this.#page.state.text.length <= LONG_TEXT) return {};
    return { text: this.#review?.pgn || this.#page.state.text.slice(0, LONG_TEXT), game: "1" };
  }

  choose(square: Square): void {
    const { origin } = this.#page.state;
    const clicked = this.#review?.origins[square];
    if (!clicked && origin && this.#showsRoutes) this.aim(square);
    else this.#page.update({ origin: clicked === origin ? "" : (clicked ?? ""), target: "" });
  }

  aim(square: Square): void {
    this.#page.update({ target: square });
  }

  step(plies: number): void {
    const end = this.#review?.moves.length ?? 0;
    const now = Math.min(Number(this.#page.state.ply || end), end);
    this.#page.update({ ply: String(Math.max(0, Math.min(now + plies, end))) });
  }
}
