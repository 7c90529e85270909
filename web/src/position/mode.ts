/** Position: a FEN or games, moves played on them, and what each piece can do. */

import {
  describe,
  download,
  element,
  hint,
  onClick,
  setChildren,
  setProblem,
  setText,
} from "../dom";
import { Dropped } from "../engine";
import { isSameName, sections } from "../ini";
import type { State } from "../link";
import type { Mode, Page } from "../page";
import type { Edit, Place, Review, Scene, Square } from "../protocol";
import { bytesOf, onFile } from "./files";
import { showGames, showScore } from "./lists";
import { omissions } from "./omissions";
import { Playing } from "./playing";

const AFRESH = { line: "", ply: "", origin: "", target: "" };

/** Until the worker has abridged a text, a link holds it only up to this length. */
const LINKED_AT_ONCE = 20_000;

function placeOf({ ini, variant, text, game, line, ply }: State): Place {
  return { ini, variant, text, game, line, ply };
}

export class PositionMode implements Mode {
  #page: Page;
  #playing: Playing;
  #review: Review | undefined;
  /** The texts that the review is of. */
  #reviewed: Place | undefined;

  constructor(page: Page) {
    this.#page = page;
    this.#playing = new Playing(page, (move) => this.#edit({ kind: "play", move }));
    const steps = { first: -Infinity, back: -1, forward: 1, last: Infinity };
    for (const [id, plies] of Object.entries(steps)) onClick(id, () => this.step(plies));
    onClick("no-choice", () => this.#playing.cancel());
    onClick("new-game", () => page.inTurn(() => this.#edit({ kind: "new" })));
    onClick("delete", () => page.inTurn(() => this.#edit({ kind: "delete" })));
    onClick("save", () => page.inTurn(() => this.#save()));
    onClick("save-all", () => download("games.pgn", "application/x-chess-pgn", page.state.text));
    onFile((file) => page.inTurn(() => this.#open(file)));
    element("search").addEventListener("input", () => page.update({}));
    element("variant").addEventListener("change", ({ target }) => {
      const name = (target as HTMLSelectElement).value;
      page.inTurn(() => this.#edit({ kind: "variant", name }));
    });
    element("typed-move").addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.#playTyped(element("typed-move"));
    });
    window.addEventListener("keydown", ({ key }) => key === "Escape" && this.#playing.cancel());
  }

  get #scene(): Scene | null {
    return this.#review?.scene ?? null;
  }

  get #showsRoutes(): boolean {
    const { show, origin } = this.#page.state;
    return origin !== "" && (show === "safe" || show === "routes");
  }

  get pointedKey(): "target" | undefined {
    return this.#showsRoutes ? "target" : undefined;
  }

  get home(): Square | null {
    return this.#scene?.chosen ?? null;
  }

  async refresh(state: State): Promise<void> {
    const [place, { origin, target, show, control, flip }] = [placeOf(state), state];
    const search = element<HTMLInputElement>("search").value;
    const question = { ...place, origin, target, show, control, flip, search };
    const review = await this.#page.engine.ask("review", question);
    if (place.ini && !this.#reviewed?.ini) element<HTMLDetailsElement>("own-variants").open = true;
    [this.#review, this.#reviewed] = [review, place];
    setProblem("text-problem", review.problem);
    setProblem("ini-problem", review.iniProblem);
    setText("omitted", omissions(state.omits));
    setText("players", review.players);
    setText("rules", review.isTagged ? `The game's tag makes it ${review.variant}.` : "");
    setChildren("variant", review.variants, (names) => names.map((name) => new Option(name)));
    element<HTMLSelectElement>("variant").value = review.variant;
    element("save-all").hidden = review.games < 2;
    showGames(review, Number(state.game), (edit) => this.#page.update({ ...AFRESH, ...edit }));
    this.#showScene(review.scene);
  }

  fail(reason: string): void {
    this.#review = undefined;
    setProblem("text-problem", reason);
    for (const id of ["players", "rules"]) setText(id, "");
    this.#showScene(null);
  }

  consequences(edit: Partial<State>): Partial<State> {
    if ("text" in edit) return { ...AFRESH, game: "1", omits: "" };
    if ("game" in edit) return AFRESH;
    if (edit.ini !== undefined) return this.#variantFor(edit.ini);
    return "show" in edit ? { control: "" } : {};
  }

  abridged(): Partial<State> {
    const { text, ini, game } = this.#page.state;
    const known = this.#reviewed;
    const isKnown = known?.text === text && known.ini === ini && known.game === game;
    if (isKnown && this.#review) return this.#review.abridged;
    if (text.length + ini.length <= LINKED_AT_ONCE) return {};
    return { text: "", ini: "", game: "1", omits: ini ? "text;ini" : "text" };
  }

  choose(square: Square): void {
    this.#page.inTurn(async () => {
      const [scene, { show }] = [this.#scene, this.#page.state];
      if (!scene) return;
      if (this.#playing.take(square)) return this.#page.update({ origin: "", target: "" });
      if (await this.#playing.reach(show === "moves" ? scene.chosen : null, square)) return;
      const [clicked, chosen] = [square, scene.chosen ?? ""].map((it) => scene.pieces.get(it));
      const isTarget = /\d/.test(square) && chosen && clicked?.side !== chosen.side;
      if (this.#showsRoutes && isTarget) return this.aim(square);
      this.#page.update({ origin: clicked === chosen ? "" : (clicked?.origin ?? ""), target: "" });
    });
  }

  aim(square: Square): void {
    this.#page.update({ target: square });
  }

  carries(square: Square): boolean {
    return this.#scene?.moves.some((move) => move.from === square) ?? false;
  }

  lift(square: Square): void {
    this.#page.inTurn(() => {
      const piece = this.#scene?.pieces.get(square);
      this.#playing.cancel();
      if (piece) this.#page.update({ origin: piece.origin, target: "" });
    });
  }

  drop(from: Square, to: Square): void {
    if (from !== to) this.#page.inTurn(async () => void (await this.#playing.reach(from, to)));
  }

  step(plies: number): void {
    const end = this.#scene?.plies ?? 0;
    const now = Math.min(Number(this.#page.state.ply || end), end);
    this.#page.update({ ply: String(Math.max(0, Math.min(now + plies, end))) });
  }

  contents(square: Square): string | undefined {
    const piece = this.#scene?.pieces.get(square);
    return piece && `${piece.side} ${piece.name}`;
  }

  #showScene(scene: Scene | null): void {
    this.#page.show(scene?.picture ?? null);
    this.#playing.show(scene);
    showScore(scene, (edit) => this.#page.update(edit));
    const advice = this.#showsRoutes
      ? hint("Point at a square for the route.", "Tap a square for the route.")
      : "";
    setText(
      "subject",
      scene ? scene.subject || hint("Click a piece", "Tap a piece") : "No position",
    );
    setText("findings", scene?.subject ? scene.findings || advice : "");
    setText("status", scene?.status ?? "");
    setText("comment", scene?.comment ?? "");
    element<HTMLInputElement>("fen").value = scene?.fen ?? "";
    const [isFirst, isLast] = [!scene?.ply, scene?.ply === scene?.plies];
    for (const id of ["first", "back"]) element(id).ariaDisabled = String(isFirst);
    for (const id of ["forward", "last"]) element(id).ariaDisabled = String(isLast);
    element<HTMLButtonElement>("delete").disabled = isFirst || !scene?.isSound;
  }

  /** While a variant is being typed, it is the one that is played. */
  #variantFor(ini: string): Partial<State> {
    const { variant } = this.#page.state;
    const [before, now] = [this.#page.state.ini, ini].map(sections);
    const isIn = (all = before): boolean => all!.some((it) => isSameName(it.name, variant));
    const added = now!.findLast(({ name }) => !before!.some((it) => it.name === name));
    const gone = isIn(before) && !isIn(now);
    const next = added ?? (gone ? now!.at(-1) : undefined);
    return next || gone ? { ...AFRESH, variant: next?.name ?? "chess" } : {};
  }

  async #edit(edit: Edit): Promise<void> {
    const place = placeOf(this.#page.state);
    setProblem("move-problem", "");
    const changes = await this.#page.engine.ask("edit", { ...place, edit });
    // What was typed meanwhile has the last word.
    if (place.text !== this.#page.state.text) return;
    const follows = edit.kind === "play" && this.#page.state.show !== "moves";
    this.#page.update({ ...(follows ? {} : { origin: "", target: "" }), ...changes });
  }

  #playTyped(field: HTMLInputElement): void {
    const move = field.value.trim();
    if (!move) return;
    field.value = "";
    this.#page.inTurn(async () => {
      try {
        await this.#edit({ kind: "play", move });
      } catch (error) {
        field.value ||= move;
        setProblem("move-problem", describe(error));
      }
    });
  }

  async #save(): Promise<void> {
    const pgn = await this.#page.engine.ask("pgn", placeOf(this.#page.state));
    download("game.pgn", "application/x-chess-pgn", pgn);
  }

  async #open(file: File): Promise<void> {
    try {
      const text = await this.#page.engine.ask("decode", await bytesOf(file));
      const edit = /\.ini$/i.test(file.name) ? { ini: text } : { text };
      element<HTMLInputElement>("search").value = "";
      this.#page.update({ ...this.consequences(edit), ...edit, mode: "position" });
    } catch (error) {
      throw error instanceof Dropped ? error : new Error(`${file.name}: ${describe(error)}`);
    }
  }
}
