/** Asks the worker one question at a time. A newer question replaces an older one. */

import type { Answers, Reply, Request } from "./protocol";

/** After this many milliseconds a question counts as heavy: it shows, and gives way to the next. */
const PATIENCE = 500;

/** Why a question has no answer, when that is no fault. */
export class Dropped extends Error {}

interface Job {
  request: Request;
  resolve(answer: never): void;
  reject(error: Error): void;
}

export class WorkerClient {
  #onBusy: (busy: boolean) => void;
  #worker: Worker | undefined;
  #running: Job | undefined;
  #waiting: Job | undefined;
  #heavy = false;
  #timer = 0;

  constructor(onBusy: (busy: boolean) => void) {
    this.#onBusy = onBusy;
  }

  /** Whether no question is being answered. */
  get idle(): boolean {
    return !this.#running;
  }

  ask<Kind extends keyof Answers>(
    kind: Kind,
    details: Parameters<Answers[Kind]>[0],
  ): Promise<ReturnType<Answers[Kind]>> {
    return new Promise((resolve, reject) => {
      this.#waiting?.reject(new Dropped());
      this.#waiting = { request: { kind, details }, resolve, reject };
      if (this.#heavy) this.#abandon(new Dropped());
      else if (!this.#running) this.#next();
    });
  }

  cancel(): void {
    this.#abandon(new Error("The work was cancelled."));
  }

  /** Ends the worker, which is the only way to stop WebAssembly in mid-computation. */
  #abandon(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#running?.reject(reason);
    this.#next();
  }

  #next(): void {
    clearTimeout(this.#timer);
    this.#onBusy((this.#heavy = false));
    this.#running = this.#waiting;
    this.#waiting = undefined;
    if (!this.#running) return;
    this.#worker ??= this.#start();
    this.#worker.postMessage(this.#running.request);
  }

  #receive(reply: Reply): void {
    if (reply === "started") {
      // The time runs from now, since a new worker would have to fetch and unpack its code again.
      this.#timer = window.setTimeout(() => {
        if (this.#waiting) this.#abandon(new Dropped());
        else this.#onBusy((this.#heavy = true));
      }, PATIENCE);
      return;
    }
    if ("crash" in reply) return this.#abandon(new Error(`The work failed: ${reply.crash}`));
    if ("answer" in reply) this.#running?.resolve(reply.answer as never);
    else this.#running?.reject(new Error(reply.refusal));
    this.#next();
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const receive = (reply: Reply): void => {
      if (worker === this.#worker) this.#receive(reply);
    };
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => receive(data));
    worker.addEventListener("error", () => receive({ crash: "the worker did not start" }));
    return worker;
  }
}
