/** Drills: the library sets each task and judges each attempt. */

import { all, element, onClick, setText } from "./dom";
import { items, type State } from "./link";
import type { Mode, Page } from "./page";

export class Drills implements Mode {
  #page: Page;
  /** The task that the attempt belongs to. */
  #task = "";
  #attempt: string[] = [];
  #judged = false;
  #score = { right: 0, tried: 0 };

  constructor(page: Page) {
    this.#page = page;
    for (const button of all("[data-guess]")) {
      button.addEventListener("click", () => this.#try(button.dataset.guess ?? ""));
    }
    onClick("next", () => {
      page.update({ task: "" });
      if (page.state.drill !== "color") element("board").focus({ preventScroll: true });
    });
  }

  async refresh(): Promise<void> {
    const { engine, state } = this.#page;
    const { drill, task } = state;
    const key = `${drill} ${task}`;
    if (key !== this.#task) [this.#task, this.#attempt, this.#judged] = [key, [], false];
    if (!task) {
      const seed = Math.floor(Math.random() * 2 ** 32);
      const dealt = await engine.ask("deal", { drill, seed });
      if (this.#task === key) this.#page.update({ task: dealt.join(";") });
      return;
    }
    const judgement = await engine.ask("judge", {
      drill,
      task: items(task),
      attempt: this.#attempt,
    });
    if (this.#task !== key) return;

    const open = judgement.verdict === "open";
    this.#page.show(judgement.picture);
    for (const id of ["flashcard", "prompt", "feedback"] as const) setText(id, judgement[id]);
    element("flashcard").hidden = judgement.picture !== null;
    element("feedback").dataset.verdict = judgement.verdict;
    const guesses = all<HTMLButtonElement>("[data-guess]");
    for (const button of guesses) [button.hidden, button.disabled] = [drill !== "color", !open];
    if (open && drill === "color" && document.activeElement === element("next"))
      guesses[0]?.focus();
    if (!open && !this.#judged) {
      this.#judged = true;
      this.#score.tried += 1;
      this.#score.right += Number(judgement.verdict === "right");
      setText("score", `${this.#score.right} right of ${this.#score.tried}`);
      element("next").focus({ preventScroll: true });
    }
  }

  fail(reason: string): void {
    this.#page.show(null);
    setText("prompt", "This task cannot be set");
    setText("feedback", reason);
  }

  consequences(): Partial<State> {
    return { task: "" };
  }

  choose(square: string): void {
    if (this.#page.state.drill !== "color") this.#try(square);
  }

  #try(answer: string): void {
    if (this.#judged) return;
    this.#attempt.push(answer);
    this.#page.update({});
  }
}
