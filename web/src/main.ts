/** Keeps the state, the address, the fields and the picture in step. */

import { Address } from "./address";
import { Archive } from "./archive";
import { BoardView } from "./board";
import { describe, download, element, onClick, setText } from "./dom";
import { Drills } from "./drills";
import { Dropped, WorkerClient } from "./worker-client";
import { Explore } from "./explore";
import { onEdit, showFields } from "./fields";
import { GestureReader } from "./gestures";
import { DEFAULTS, type State } from "./link";
import type { Mode, Page } from "./page";
import { showEarlier } from "./position/earlier";
import { omissions } from "./position/omissions";
import { PositionMode } from "./position/mode";
import type { Picture } from "./protocol";
import { Storage, type Work } from "./storage";

const main = document.querySelector("main")!;
const archive: Archive = new Archive(() => void showEarlier(archive));
const storage = new Storage(archive);

class App implements Page {
  state: State;
  readonly worker = new WorkerClient((busy) => this.#onBusy(busy));
  readonly board = new BoardView(() => this.#onPoint());
  #address: Address;
  #modes: Record<string, Mode>;
  /** How many refreshes and actions are under way, and the actions that wait for them. */
  #tasks = 0;
  #actions: (() => void | Promise<void>)[] = [];
  /** Whether another square has been pointed at since the last question. */
  #pointedSince = false;
  /** Whether the picture answers the latest question. */
  #isCurrent = false;
  /** How many refreshes have begun. */
  #refreshes = 0;

  constructor(work: Work) {
    this.state = { ...DEFAULTS, ...work.state };
    this.#address = new Address(
      work.links,
      () => this.#linked,
      () => this.#keep(),
    );
    this.#modes = {
      explore: new Explore(this),
      position: new PositionMode(this, archive),
      drills: new Drills(this),
    };
    new GestureReader(this.board, () => this.#mode).listen();
    onEdit((edit) => this.edit(edit));
    onClick("cancel", () => this.worker.cancel());
    onClick("download", () => this.inTurn(() => this.#download()));
    onClick("share", () => this.inTurn(() => this.#share()));
    window.addEventListener("hashchange", () => this.openLink(this.state.mode));
    window.addEventListener("keydown", ignoreHeldKey, { capture: true });
  }

  get #mode(): Mode {
    return this.#modes[this.state.mode]!;
  }

  /** The state with the square that is pointed at, or that was until the pointer left. */
  get #shown(): State {
    const key = this.#mode.pointedKey;
    if (!key) return this.state;
    const square = this.board.pointed ?? (this.state[key] || this.board.lingering) ?? "";
    return { ...this.state, [key]: square };
  }

  get #linked(): State {
    return { ...this.state, ...this.#mode.abridged?.() };
  }

  openLink(modeBefore?: string): void {
    const { changes, problem, isOwn } = this.#address.read(modeBefore);
    if (!isOwn && changes.mode === "position") archive.begin();
    this.board.forget();
    this.#apply(changes);
    setText("notice", problem);
  }

  update(changes: Partial<State>): void {
    const isNewMode = (changes.mode ?? this.state.mode) !== this.state.mode;
    if (isNewMode) this.#address.flush();
    setText("notice", "");
    this.#apply(changes);
    if (isNewMode) this.#address.write("pushState");
    else this.#address.writeSoon();
  }

  edit(edit: Partial<State>): void {
    this.board.forget();
    this.update({ ...("mode" in edit ? {} : this.#mode.consequences?.(edit)), ...edit });
  }

  show(picture: Picture | null): void {
    element("flashcard").hidden = true;
    this.board.show(picture);
    this.#isCurrent = true;
    this.#markStale();
  }

  inTurn(action: () => void | Promise<void>): void {
    this.#actions.push(action);
    if (this.#tasks === 0) this.#goOn();
  }

  #apply(changes: Partial<State>): void {
    const modeBefore = this.state.mode;
    this.state = { ...this.state, ...changes };
    if (this.state.mode !== modeBefore) {
      this.#actions = [];
      this.show(null);
    }
    showFields(this.state);
    setText("shared", "");
    // A move may be answered after the user has left Position.
    if ("text" in changes && this.state.mode !== "position") this.#keep("position");
    this.#keep();
    this.#refresh();
  }

  #keep(mode = this.state.mode): void {
    storage.keep({ ...this.state, mode }, this.#address.links[mode]).then(
      () => setText("kept", ""),
      () => setText("kept", "This browser cannot keep your work. Copy its link, or save it."),
    );
  }

  /** Pointing waits its turn, or a moving mouse would restart heavy work for ever. */
  #onPoint(): void {
    if (!this.#mode.pointedKey || main.classList.contains("stale")) return;
    this.#pointedSince = true;
    if (this.#tasks === 0) this.#goOn();
  }

  #onBusy(busy: boolean): void {
    element("busy").hidden = !busy;
    if (busy) this.#markStale();
  }

  #markStale(): void {
    main.classList.toggle("stale", !this.#isCurrent);
    element<HTMLButtonElement>("download").disabled = !this.#isCurrent || !this.board.picture;
  }

  #refresh(): void {
    const [mode, linkBefore] = [this.#mode, JSON.stringify(this.#mode.abridged?.())];
    this.#pointedSince = this.#isCurrent = false;
    const number = ++this.#refreshes;
    void this.#run(async () => {
      try {
        await mode.refresh(this.#shown);
      } catch (error) {
        if (error instanceof Dropped) return;
        if (mode === this.#mode) mode.fail(describe(error));
        this.#pointedSince = false;
      }
      // The answer to an earlier mode's question must not stay in the picture of this one.
      if (mode !== this.#mode) return this.show(null);
      if (number < this.#refreshes) this.#isCurrent = false;
      if (this.#tasks === 1) this.#markStale();
      if (JSON.stringify(mode.abridged?.()) !== linkBefore) this.#address.writeSoon();
    });
  }

  async #run(task: () => void | Promise<void>): Promise<void> {
    this.#tasks += 1;
    main.ariaBusy = "true";
    try {
      await task();
    } catch (error) {
      if (!(error instanceof Dropped)) setText("notice", describe(error));
    }
    this.#tasks -= 1;
    if (this.#tasks === 0) this.#goOn();
  }

  #goOn(): void {
    if (this.#pointedSince) this.#refresh();
    else if (this.#actions.length > 0) void this.#run(this.#actions.shift()!);
    else main.ariaBusy = "false";
  }

  async #share(): Promise<void> {
    this.state = this.#shown;
    showFields(this.state);
    this.#address.write();
    const omitted = this.state.mode === "position" ? omissions(this.#linked.omits) : "";
    try {
      await navigator.clipboard.writeText(location.href);
      setText("shared", `Copied. ${omitted}`.trim());
    } catch {
      setText("shared", `Copy it from the address bar. ${omitted}`.trim());
    }
  }

  #download(): void {
    const svg = this.board.picture?.svg;
    if (svg) download(`destrier-${this.state.mode}.svg`, "image/svg+xml", svg);
  }
}

/** A key that is held down presses a button, or a square, only once. */
function ignoreHeldKey(event: KeyboardEvent): void {
  const presses = event.target instanceof HTMLButtonElement || event.target === element("board");
  if (!event.repeat || !presses || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
}

const work = await storage.restore();
void showEarlier(archive);
new App(work).openLink();
if (!work.isWhole) setText("notice", "The browser no longer has the long text that was open here.");
