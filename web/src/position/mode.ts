/** Position: a FEN or games, moves played on them, and what each piece can do. */

import type { Archive } from "../archive";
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
import { Dropped } from "../worker-client";
import { LONGEST_LINKED, NO_PLACE, type State } from "../link";
import type { Mode, Page } from "../page";
import { type Edit, LISTED, type Place, type Review, type Scene, type Square } from "../protocol";
import { bytesOf, onFiles } from "./files";
import { showGames, showScore } from "./lists";
import { omissions } from "./omissions";
import { Playing } from "./playing";
import { kindOfEdit, variantAfter } from "./texts";

function placeOf({ ini, variant, text, game, line, ply }: State): Place {
  return { ini, variant, text, game, line, ply };
}

export class PositionMode implements Mode {
  #page: Page;
  #playing: Playing;
  #review: Review | undefined;
  /** The texts that the review is of. */
  #reviewed: Place | undefined;
  #archive: Archive;
  #listedFrom: number | undefined;
  /** How often the user has chosen another game or changed the text by hand. */
  #switches = 0;

  constructor(page: Page, archive: Archive) {
    this.#page = page;
    this.#archive = archive;
    this.#playing = new Playing(page, (move) => this.#edit({ kind: "play", move }));
    const steps = { first: -Infinity, back: -1, forward: 1, last: Infinity };
    for (const [id, plies] of Object.entries(steps)) onClick(id, () => this.step(plies));
    onClick("no-choice", () => this.#playing.cancel());
    onClick("new-game", () => page.inTurn(() => this.#edit({ kind: "new" })));
    onClick("delete", () => this.#delete());
    onClick("save", () => page.inTurn(() => this.#save()));
    onClick("save-all", () => download("games.pgn", "application/x-chess-pgn", page.state.text));
    onFiles((files) => this.#openEach(files));
    element("search").addEventListener("input", () => this.#list(undefined));
    onClick("earlier-games", () => this.#list(this.#review!.listedFrom - LISTED));
    onClick("later-games", () => this.#list(this.#review!.listedFrom + LISTED));
    element("earlier").addEventListener("change", () => this.#bringBack());
    element("variant").addEventListener("change", ({ target }) => {
      const name = (target as HTMLSelectElement).value;
      page.inTurn(() => this.#edit({ kind: "variant", name, mayReread: true }));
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
    const place = placeOf(state);
    const { origin, target, show, control, flip } = state;
    const list = {
      search: element<HTMLInputElement>("search").value,
      listedFrom: this.#listedFrom,
    };
    const question = {
      ...place,
      ...list,
      origin,
      target,
      show,
      control,
      flip,
      begun: this.#playing.begun,
    };
    const review = await this.#page.worker.ask("review", question);
    const needsVariants =
      (place.ini && !this.#reviewed?.ini) || (review.iniProblem && !review.scene);
    if (needsVariants) element<HTMLDetailsElement>("own-variants").open = true;
    if (review.scene?.fen !== this.#scene?.fen) setProblem("move-problem", "");
    [this.#review, this.#reviewed] = [review, place];
    setProblem("text-problem", review.problem);
    setProblem("ini-problem", review.iniProblem);
    setText("omitted", omissions(state.omits));
    setText("players", review.players);
    setText("rules", review.variant === "chess" ? "" : `Variant: ${review.variant}`);
    setChildren("variant", review.variants, (names) => names.map((name) => new Option(name)));
    element<HTMLSelectElement>("variant").value = review.variant;
    element("save-all").hidden = review.games < 2;
    showGames(review, Number(state.game), (edit) => this.#page.inTurn(() => this.#page.edit(edit)));
    this.#showScene(review.scene);
  }

  fail(reason: string): void {
    this.#review = undefined;
    setProblem("text-problem", reason);
    for (const id of ["players", "rules"]) setText(id, "");
    this.#showScene(null);
  }

  consequences(edit: Partial<State>): Partial<State> {
    if ("game" in edit || "text" in edit) this.#switches += 1;
    if ("game" in edit) this.#listedFrom = undefined;
    if ("game" in edit) return NO_PLACE;
    if (edit.text !== undefined) return this.#typeText(edit.text);
    if (edit.ini !== undefined) return this.#typeVariants(edit.ini);
    return "show" in edit ? { control: "" } : {};
  }

  abridged(): Partial<State> {
    const { text, ini, game } = this.#page.state;
    const known = this.#reviewed;
    const isKnown = known?.text === text && known.ini === ini && known.game === game;
    if (isKnown && this.#review) return this.#review.abridged;
    // The worker has still to abridge them.
    if (text.length + ini.length <= LONGEST_LINKED) return {};
    return { text: "", ini: "", game: "1", omits: ini ? "text;ini" : "text" };
  }

  choose(square: Square): void {
    this.#page.inTurn(async () => {
      const [scene, { show }] = [this.#scene, this.#page.state];
      if (!scene) return;
      if (this.#playing.take(square)) return;
      // Among histories a click on a piece asks for that one's, and among routes a click is a target.
      const moves = show === "moves" || (show === "history" && !scene.pieces.has(square));
      if (await this.#playing.reach(moves ? scene.chosen : null, square)) return;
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
    this.#page.inTurn(() => {
      const end = this.#scene?.plies ?? 0;
      const now = Math.min(Number(this.#page.state.ply || end), end);
      this.#page.update({ ply: String(Math.max(0, Math.min(now + plies, end))) });
    });
  }

  contents(square: Square): string | undefined {
    const piece = this.#scene?.pieces.get(square);
    return piece && `${piece.side} ${piece.name}`;
  }

  #showScene(scene: Scene | null): void {
    this.#page.show(scene?.picture ?? null);
    this.#playing.show(scene);
    showScore(scene, (edit) => this.#page.inTurn(() => this.#page.update(edit)));
    const advice = this.#showsRoutes
      ? hint("Point at a square for the route.", "Tap a square for the route.")
      : "";
    setText(
      "subject",
      scene ? scene.subject || hint("Click a piece", "Tap a piece") : "No position",
    );
    const why =
      !scene && this.#review?.iniProblem ? "Its variant has a fault, which is shown below." : "";
    setText("findings", scene?.subject ? scene.findings || advice : why);
    setText("status", scene?.status ?? "");
    setText("comment", scene?.comment ?? "");
    element<HTMLInputElement>("fen").value = scene?.fen ?? "";
    const [isFirst, isLast] = [!scene?.ply, scene?.ply === scene?.plies];
    for (const id of ["first", "back"]) element(id).ariaDisabled = String(isFirst);
    for (const id of ["forward", "last"]) element(id).ariaDisabled = String(isLast);
    element<HTMLButtonElement>("delete").disabled = isFirst || !scene?.isSound;
  }

  #list(from: number | undefined): void {
    this.#listedFrom = from;
    this.#page.update({});
  }

  /** Leaves the present work in the archive, and gives what else changes for a new text. */
  #beginWork(): Partial<State> {
    this.#archive.begin();
    this.#listedFrom = undefined;
    element<HTMLInputElement>("search").value = "";
    return { ...NO_PLACE, game: "1", omits: "" };
  }

  /** A small edit leaves the user in the same game, at the same move. */
  #typeText(text: string): Partial<State> {
    const before = this.#page.state.text;
    const kind = before.trim() ? kindOfEdit(before, text) : "replacing";
    if (kind === "pasting") this.#archive.begin();
    return kind === "replacing" ? this.#beginWork() : {};
  }

  /** While a variant is being typed, it is the one that is played. */
  #typeVariants(ini: string): Partial<State> {
    const { ini: before, variant, text } = this.#page.state;
    if (kindOfEdit(before, ini) !== "typing") this.#archive.begin();
    const name = variantAfter(before, ini, this.#review?.variant ?? variant);
    if (name && !text.trim()) return { ...NO_PLACE, variant: name };
    // This waits until the new text is part of the state.
    const choose = (): Promise<void> =>
      this.#edit({ kind: "variant", name: name!, mayReread: false });
    if (name) queueMicrotask(() => this.#page.inTurn(choose));
    return {};
  }

  #bringBack(): void {
    const menu = element<HTMLSelectElement>("earlier");
    const entry = menu.value;
    menu.value = "";
    this.#page.inTurn(async () => {
      const texts = entry && (await this.#archive.recall(entry));
      if (texts) this.#page.update({ ...this.#beginWork(), ...texts });
    });
  }

  async #edit(edit: Edit): Promise<void> {
    const place = placeOf(this.#page.state);
    setProblem("move-problem", "");
    const changes = await this.#page.worker.ask("edit", { ...place, edit });
    // What was typed meanwhile has the last word.
    if (place.text !== this.#page.state.text) return;
    const { ply, plies, comment } = this.#scene ?? {};
    const cutsMuch = edit.kind === "delete" && (ply !== plies || comment !== "");
    if (cutsMuch || changes.text === "") this.#archive.begin();
    const follows = edit.kind === "play" && this.#page.state.show !== "moves";
    this.#page.update({ ...(follows ? {} : { origin: "", target: "" }), ...changes });
  }

  /** If the user has gone to another game before its turn comes, nothing is deleted. */
  #delete(): void {
    const switches = this.#switches;
    this.#page.inTurn(async () => {
      if (switches === this.#switches) await this.#edit({ kind: "delete" });
    });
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
    const pgn = await this.#page.worker.ask("pgn", placeOf(this.#page.state));
    download("game.pgn", "application/x-chess-pgn", pgn);
  }

  /** Each file waits for the one before, since a change of mode drops the actions that are waiting. */
  #openEach([file, ...rest]: File[]): void {
    if (file) this.#page.inTurn(() => this.#open(file).then(() => this.#openEach(rest)));
  }

  async #open(file: File): Promise<void> {
    try {
      const text = await this.#page.worker.ask("decode", await bytesOf(file));
      this.#page.update({ mode: "position" });
      if (/\.ini$/i.test(file.name)) this.#page.edit({ ini: text });
      else this.#page.update({ ...this.#beginWork(), text });
    } catch (error) {
      throw error instanceof Dropped ? error : new Error(`${file.name}: ${describe(error)}`);
    }
  }
}
