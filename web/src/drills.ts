/** Drills: the worker sets each task and judges each attempt. */

import { all, element, hint, onClick, setText } from "./dom";
import type { State } from "./link";
import type { Mode, Page } from "./page";
import type { Square } from "./protocol";

const AFRESH = { task: "", attempt: "", judged: "" };

export class Drills implements Mode {
  home: Square | null = null;
  #page: Page;

  constructor(page: Page) {
    this.#page = page;
    for (const button of all("[data-guess]")) {
      button.addEventListener("click", () => this.#try(button.dataset.guess ?? ""));
    }
    onClick("next", () => {
      page.update(AFRESH);
      if (page.state.drill !== "color") element("board").focus({ preventScroll: true });
    });
    onClick("reset-score", () => page.update({ right: "0", tried: "0" }));
  }

  async refresh({ drill, task, attempt, right, tried }: State): Promise<void> {
    const page = this.#page;
    const isCurrent = (): boolean => page.state.drill === drill && page.state.task === task;
    setText("score", tried === "0" ? "" : `${right} right of ${tried}`);
    element("reset-score").hidden = tried === "0";
    if (!task) {
      const dealt = await page.worker.ask("deal", drill);
      if (isCurrent()) page.update({ ...AFRESH, task: dealt.join(";") });
      return;
    }
    const judgement = await page.worker.ask("judge", { drill, task, attempt });
    if (!isCurrent()) return;

    const open = judgement.verdict === "open";
    const advice = hint("Click each square in turn.", "Tap each square in turn.");
    page.show(judgement.picture);
    this.home = judgement.knight;
    for (const id of ["flashcard", "prompt"] as const) setText(id, judgement[id]);
    setText("feedback", judgement.feedback || (drill === "color" ? "" : advice));
    element("flashcard").hidden = judgement.picture !== null;
    element("feedback").dataset.verdict = judgement.verdict;
    const guesses = all<HTMLButtonElement>("[data-guess]");
    for (const button of guesses) [button.hidden, button.disabled] = [drill !== "color", !open];
    if (open && drill === "color" && document.activeElement === element("next"))
      guesses[0]?.focus();
    if (!open && !page.state.judged) {
      const score = Number(page.state.right) + Number(judgement.verdict === "right");
      page.update({ judged: "1", right: `${score}`, tried: `${Number(page.state.tried) + 1}` });
      element("next").focus({ preventScroll: true });
    }
  }

  fail(reason: string): void {
    this.#page.show(null);
    setText("prompt", "This task cannot be set");
    setText("feedback", reason);
  }

  consequences(): Partial<State> {
    return AFRESH;
  }

  choose(square: Square): void {
    if (this.#page.state.drill !== "color") this.#try(square);
  }

  #try(answer: string): void {
    const { attempt, judged } = this.#page.state;
    if (!judged) this.#page.update({ attempt: `${attempt};${answer}` });
  }
}
