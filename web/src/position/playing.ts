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
  }

  show(scene: Scene | null): void {
    if (scene?.fen !== this.#scene?.fen) [this.#held, this.#choices] = [undefined, []];
    this.#scene = scene;
    setChildren("hand", scene?.hand ?? [], (hand) => hand.map((held) => this.#handButton(held)));
    this.#showChoices();
  }

  /** Goes on with a move that has begun, or makes one from `from`. Says whether `square` served. */
  async reach(from: Square | null, square: Square): Promise<boolean> {
    const start = this.#held ?? from;
    const moves =
      this.#needsWall && this.#choices.length > 0
        ? this.#choices.filter((move) => move.wall === square)
        : (this.#scene?.moves ?? []).filter((it) => it.from === start && it.to.includes(square));
    // A second click on a piece must not pass by mistake.
    await this.#offer(moves, square === from && moves[0]?.from === from && !this.#needsWall);
    return moves.length > 0;
  }

  /** Takes a piece from the hand or puts it back, if `symbol` is one that can be dropped. */
  take(symbol: string): boolean {
    if (!this.#scene?.hand.some((held) => held.symbol === symbol)) return false;
    [this.#held, this.#choices] = [this.#held === symbol ? undefined : symbol, []];
    this.#showChoices();
    return true;
  }

  cancel(): void {
    void this.#offer([], false);
  }

  async #offer(moves: Playable[], mustAsk: boolean): Promise<void> {
    const isClear = moves.length === 1 && !mustAsk;
    [this.#held, this.#choices] = [undefined, isClear ? [] : moves];
    const labels = new Set(this.#choices.map((move) => move.label));
    this.#needsWall = labels.size === 1 && !mustAsk;
    this.#showChoices();
    if (isClear) await this.#play(moves[0]!.uci);
    else if (labels.size > 0 && !this.#needsWall)
      element("choices").querySelector("button")?.focus();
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
      this.#page.inTurn(() => this.#offer(moves, false));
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
