/** Keeps the state, the address, the fields and the picture in step. */

import { BoardView } from "./board";
import { all, element, onClick, setText } from "./dom";
import { Drills } from "./drills";
import { Dropped, Engine } from "./engine";
import { Explore } from "./explore";
import { isKey, isValid, readLink, type State, writeLink } from "./link";
import type { Mode, Page } from "./page";
import { PositionMode } from "./position";
import type { Catalog, Picture, Square } from "./protocol";

class App implements Page {
  state = readLink("").state;
  readonly engine: Engine;
  #modes: Record<string, Mode>;
  #board = new BoardView(
    () => this.#mode,
    () => this.#onPoint(),
  );
  #fields = all<HTMLInputElement>("input[name], select[name], textarea[name]");
  #refreshes = 0;
  /** Whether another square has been pointed at since the last question. */
  #pointedSince = false;
  #linkTimer = 0;

  constructor(engine: Engine, catalog: Catalog) {
    this.engine = engine;
    this.#modes = {
      explore: new Explore(this, catalog.pieces),
      position: new PositionMode(this, catalog.variants),
      drills: new Drills(this),
    };
    for (const field of this.#fields) {
      Object.assign(field, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
      field.addEventListener("input", () => this.#edit(field));
    }
    onClick("cancel", () => engine.cancel());
    onClick("download", () => this.#download());
    onClick("share", () => void this.#share());
    window.addEventListener("hashchange", () => this.openLink());
  }

  get #mode(): Mode {
    return this.#modes[this.state.mode]!;
  }

  get pointed(): Square | undefined {
    return this.#board.pointed;
  }

  openLink(): void {
    const { state, problem } = readLink(location.hash);
    this.update(state);
    // The address stays as it came, so that a link that was not understood is not lost.
    clearTimeout(this.#linkTimer);
    this.#linkTimer = 0;
    setText("notice", problem);
  }

  update(changes: Partial<State>): void {
    const modeBefore = this.state.mode;
    this.state = { ...this.state, ...changes };
    if (this.state.mode !== modeBefore) this.show(null);
    for (const part of all("[data-mode]")) part.hidden = part.dataset.mode !== this.state.mode;
    for (const field of this.#fields) {
      if (!isKey(field.name)) continue;
      const value = this.state[field.name];
      if (field.type === "radio") field.checked = field.value === value;
      else if (field.type === "checkbox") field.checked = value !== "";
      else if (field.value !== value) field.value = value;
    }
    setText("notice", "");
    setText("shared", "");
    this.#scheduleLink();
    void this.#refresh();
  }

  show(picture: Picture | null): void {
    element("flashcard").hidden = true;
    element<HTMLButtonElement>("download").disabled = !picture;
    this.#board.show(picture);
  }

  #edit(field: HTMLInputElement): void {
    const value = field.type === "checkbox" ? (field.checked ? "1" : "") : field.value;
    if (!isKey(field.name) || !isValid(field.name, value)) return;
    const edit = { [field.name]: value };
    this.update({ ...(field.name === "mode" ? {} : this.#mode.consequences?.(edit)), ...edit });
  }

  /** Pointing waits its turn, or a moving mouse would restart heavy work for ever. */
  #onPoint(): void {
    if (this.#refreshes > 0) this.#pointedSince = true;
    else void this.#refresh();
  }

  async #refresh(): Promise<void> {
    const [mode, main] = [this.#mode, document.querySelector("main")!];
    this.#refreshes += 1;
    this.#pointedSince = false;
    main.ariaBusy = "true";
    try {
      await mode.refresh();
    } catch (error) {
      if (!(error instanceof Dropped) && mode === this.#mode) {
        mode.fail(describe(error));
        this.#pointedSince = false;
      }
    }
    // The answer to an earlier mode's question must not stay in the picture of this one.
    if (mode !== this.#mode) this.show(null);
    else if (Object.keys(mode.abridged?.() ?? {}).length > 0) this.#scheduleLink();
    this.#refreshes -= 1;
    if (this.#refreshes === 0 && this.#pointedSince) void this.#refresh();
    main.ariaBusy = String(this.#refreshes > 0);
  }

  /** Browsers limit how often the address may change. */
  #scheduleLink(): void {
    this.#linkTimer ||= window.setTimeout(() => this.#writeLink(), 350);
  }

  #writeLink(): void {
    clearTimeout(this.#linkTimer);
    this.#linkTimer = 0;
    history.replaceState(null, "", writeLink({ ...this.state, ...this.#mode.abridged?.() }));
  }

  async #share(): Promise<void> {
    this.#writeLink();
    try {
      await navigator.clipboard.writeText(location.href);
      setText("shared", "Copied.");
    } catch {
      setText("shared", "Copy it from the address bar.");
    }
  }

  #download(): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
      new Blob([this.#board.picture?.svg ?? ""], { type: "image/svg+xml" }),
    );
    link.download = `destrier-${this.state.mode}.svg`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}

function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

try {
  const engine = await Engine.load((busy) => (element("busy").hidden = !busy));
  new App(engine, await engine.ask("catalog", null)).openLink();
} catch (error) {
  setText("notice", `The page could not start: ${describe(error)}`);
}
