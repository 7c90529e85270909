/** Finds out which move the user means: from which square or hand, to where, and of which kind. */

import { all, button, element, hint, setChildren, setText } from "../dom";
import type { Page } from "../page";
import type { Playable, Scene, Square } from "../protocol";

export class Playing {
  #page: Page;
  #play: (move: string) => Promise<void>;
  #scene: Scene | null = null;
  /** The letter of the piece that has been taken from the hand. */
  #held: string | undefined;
  /** The moves that the user has still to choose from. */
  #choices: Playable[] = [];
  /** Whether they differ only in where they put the wall. */
  #needsWall = false;

  constructor(page: Page, play: (move: string) => Promise<void>) {
    this.#page = page;
    this.#play = play;
    // The tap that opens the chooser ends in a click, which would land on a button of it.
    let isPressed = false;
    window.addEventListener(
      "pointerdown",
      ({ target }) => (isPressed = element("chooser").contains(target as Node)),
      { capture: true },
    );
    element("chooser").addEventListener(
      "click",
      (event) => event.detail > 0 && !isPressed && event.stopPropagation(),
      { capture: true },
    );
  }

  show(scene: Scene | null): void {
    if (scene?.fen !== this.#scene?.fen) this.cancel();
    this.#scene = scene;
    setChildren("hand", scene?.hand ?? [], (hand) => hand.map((held) => this.#handButton(held)));
    this.#showChoices();
  }

  /** The starts and ends of the moves that are being chosen from. A drop starts where it ends. */
  get begun(): [Square, Square][] {
    const drops = this.#scene?.moves.filter((move) => move.from === this.#held) ?? [];
    const dots = drops.map(({ to }): [Square, Square] => [to[0]!, to[0]!]);
    const [chosen] = this.#choices;
    return chosen && this.#scene?.pieces.has(chosen.from) ? [[chosen.from, chosen.to[0]!]] : dots;
  }

  /** Goes on with a move that has begun, or makes one from `from`. Says whether `square` served. */
  async reach(from: Square | null, square: Square): Promise<boolean> {
    if (this.#needsWall) {
      const move = this.#choices.find(({ wall }) => wall === square);
      if (move) await this.#offer([move]);
      return true;
    }
    const start = this.#held ?? from;
    const moves =
      this.#scene?.moves.filter((it) => it.from === start && it.to.includes(square)) ?? [];
    // A second click on a piece must not pass by mistake, so a move on the spot is always asked about.
    if (square === start) this.#ask(moves, false);
    else await this.#offer(moves);
    return moves.length > 0;
  }

  /** Takes a piece from the hand or puts it back, if `symbol` is one that can be dropped. */
  take(symbol: string): boolean {
    if (!this.#scene?.hand.some((held) => held.symbol === symbol)) return false;
    const held = this.#held === symbol ? undefined : symbol;
    this.cancel();
    this.#held = held;
    this.#page.update({ origin: "", target: "" });
    return true;
  }

  cancel(): void {
    this.#ask([], false);
  }

  /** Plays the move if there is only one. */
  async #offer(moves: Playable[]): Promise<void> {
    if (moves.length !== 1)
      return this.#ask(moves, new Set(moves.map((it) => it.label)).size === 1);
    this.cancel();
    await this.#play(moves[0]!.uci);
  }

  #ask(moves: Playable[], needsWall: boolean): void {
    const changesPicture = moves.length > 0 || this.begun.length > 0;
    this.#held = undefined;
    this.#choices = moves;
    this.#needsWall = needsWall;
    this.#showChoices();
    element("choices").querySelector("button")?.focus();
    if (changesPicture) this.#page.inTurn(() => this.#page.update({}));
  }

  #showChoices(): void {
    const labels = this.#needsWall ? [] : [...new Set(this.#choices.map((move) => move.label))];
    const forWall = hint(
      "Click a square for the wall or duck.",
      "Tap a square for the wall or duck.",
    );
    const choose = (label: string) => (): void => {
      element("board").focus({ preventScroll: true });
      const moves = this.#choices.filter((move) => move.label === label);
      this.#page.inTurn(() => this.#offer(moves));
    };
    element("chooser").hidden = this.#choices.length === 0;
    element("chooser").classList.toggle("for-wall", this.#needsWall);
    setText("choice", this.#needsWall ? forWall : "Which move?");
    setChildren("choices", labels, (each) => each.map((label) => button(label, choose(label))));
    for (const slot of all("#picture [data-held]")) {
      slot.classList.toggle("taken", slot.dataset.held === this.#held);
    }
    for (const held of element("hand").querySelectorAll("button")) {
      held.ariaPressed = String(held.value === this.#held);
    }
  }

  #handButton({ symbol, name, count }: Scene["hand"][number]): HTMLElement {
    const made = button(count > 1 ? `${name} ×${count}` : name, () => {
      element("board").focus({ preventScroll: true });
      this.#page.inTurn(() => void this.take(symbol));
    });
    return Object.assign(made, { value: symbol });
  }
}
