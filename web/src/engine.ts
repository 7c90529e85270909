/** Asks the worker one question at a time. A newer question replaces an older one. */

import moduleUrl from "../generated/destrier_web_bg.wasm?url";
import type { Questions, Reply } from "./protocol";

/** After this many milliseconds a question counts as heavy: it shows, and gives way to the next. */
const PATIENCE = 500;

/** Why a question has no answer, when that is no fault. */
export class Dropped extends Error {}

interface Job {
  question: string;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

export class Engine {
  #module: WebAssembly.Module;
  #onBusy: (busy: boolean) => void;
  #worker: Worker | undefined;
  #running: Job | undefined;
  #waiting: Job | undefined;
  #heavy = false;
  #timer = 0;

  static async load(onBusy: (busy: boolean) => void): Promise<Engine> {
    const response = await fetch(moduleUrl);
    if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
    // Compiling from the bytes also works where a server has the wrong type for .wasm.
    return new Engine(await WebAssembly.compile(await response.arrayBuffer()), onBusy);
  }

  private constructor(module: WebAssembly.Module, onBusy: (busy: boolean) => void) {
    this.#module = module;
    this.#onBusy = onBusy;
  }

  /** Whether no question is being answered. */
  get idle(): boolean {
    return !this.#running;
  }

  ask<Kind extends keyof Questions>(
    kind: Kind,
    details: Questions[Kind][0],
  ): Promise<Questions[Kind][1]> {
    return new Promise((resolve, reject) => {
      this.#waiting?.reject(new Dropped());
      this.#waiting = { question: JSON.stringify({ [kind]: details }), resolve, reject };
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
    this.#worker.postMessage(this.#running.question);
    this.#timer = window.setTimeout(() => {
      if (this.#waiting) this.#abandon(new Dropped());
      else this.#onBusy((this.#heavy = true));
    }, PATIENCE);
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const receive = (reply: Reply): void => {
      if (worker !== this.#worker) return;
      if ("crash" in reply) return this.#abandon(new Error(`The work failed: ${reply.crash}`));
      if ("answer" in reply) this.#running?.resolve(reply.answer);
      else this.#running?.reject(new Error(reply.refusal));
      this.#next();
    };
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => receive(data));
    worker.addEventListener("error", () => receive({ crash: "the worker did not start" }));
    worker.postMessage(this.#module);
    return worker;
  }
}
