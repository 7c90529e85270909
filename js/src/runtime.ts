/**
 * Runs one WebAssembly module, and manages its memory.
 *
 * JavaScript tells of garbage only between tasks, so a long loop would fill the module's memory with
 * objects that nobody holds. Therefore the objects in there are only a cache. Each has a `Handle` that
 * can make it again, and when they grow too large, those that were used longest ago are freed.
 */

import { decompress } from "fzstd";
import { DestrierError, errorOf, warn } from "./errors.js";

/** By how many bytes the objects may grow before some are freed. They then shrink to half of it. */
const ROOM = 32 << 20;

/** So many of the latest objects stay, however large they are: a board, its navigator, two maps. */
const ALWAYS_KEPT = 6;

/** An object in the module's memory. */
export interface Native {
  free(): void;
}

/** What wasm-bindgen writes for each module. */
export interface Glue {
  initSync(options: { module: BufferSource }): unknown;
  __wbg_reset_state(): void;
  allocated(): number;
  has_warnings(): boolean;
  take_warnings(): string;
}

export class Runtime<G extends Glue = Glue> {
  readonly #glue: G;
  /** The module as Zstandard in base64, until it is first used. */
  #packed: string | undefined;
  /** How many calls are running, one within another. */
  #depth = 0;
  #restarts = 0;
  #limit = ROOM;
  #cached: Handle<Native>[] = [];
  #warnings: string[] = [];
  /** Rises with each use of a handle. */
  clock = 0;

  constructor(glue: G, packed: string) {
    this.#glue = glue;
    this.#packed = packed;
  }

  /** Does some work with the module. Nothing is freed meanwhile. */
  call<T>(work: (glue: G) => T): T {
    if (this.#depth === 0) this.#prepare();
    this.#depth += 1;
    try {
      return work(this.#glue);
    } catch (error) {
      throw this.#explained(error);
    } finally {
      this.#depth -= 1;
      if (this.#depth === 0) this.#report();
    }
  }

  /** A handle for what `make` makes. The first time, `first` can give the same with less work. */
  keep<T extends Native>(make: (glue: G) => T, first: (glue: G) => T = make): Handle<T> {
    const handle = new Handle(this, () => this.#quietly(make));
    this.call((glue) => handle.hold(first(glue)));
    return handle;
  }

  /** The values of `step` until it gives none. The object lives until they end or are given up. */
  iterate<N extends Native, T>(
    make: (glue: G) => N,
    step: (native: N) => T | undefined,
  ): IterableIterator<T> {
    return this.#values(this.call(make), step, this.#restarts);
  }

  cache(handle: Handle<Native>): void {
    this.#cached.push(handle);
  }

  *#values<N extends Native, T>(
    native: N,
    step: (native: N) => T | undefined,
    restarts: number,
  ): IterableIterator<T> {
    try {
      while (restarts === this.#restarts) {
        const value = this.call(() => step(native));
        if (value === undefined) return;
        yield value;
      }
      throw new DestrierError("limit", "the iterator was lost when other work ran out of memory");
    } finally {
      if (restarts === this.#restarts) native.free();
    }
  }

  #prepare(): void {
    if (this.#packed !== undefined) {
      this.#glue.initSync({ module: unpack(this.#packed) });
      this.#packed = undefined;
    }
    if (this.#glue.allocated() < this.#limit) return;
    this.#cached.sort((a, b) => b.used - a.used);
    while (this.#cached.length > ALWAYS_KEPT && this.#glue.allocated() > ROOM / 2) {
      this.#cached.pop()?.release()?.free();
    }
    this.#limit = this.#glue.allocated() + ROOM;
  }

  /** Makes an object again, without the warnings that it gave the first time. */
  #quietly<T>(make: (glue: G) => T): T {
    this.#warnings.push(...this.#takeWarnings());
    const native = make(this.#glue);
    this.#takeWarnings();
    return native;
  }

  #takeWarnings(): string[] {
    return this.#glue.has_warnings() ? JSON.parse(this.#glue.take_warnings()) : [];
  }

  #report(): void {
    if (this.#warnings.length === 0 && !this.#glue.has_warnings()) return;
    for (const warning of [...this.#warnings.splice(0), ...this.#takeWarnings()]) warn(warning);
  }

  #explained(error: unknown): unknown {
    if (typeof error === "string" && error.startsWith('{"kind"')) return errorOf(JSON.parse(error));
    const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    if (!isTrap || this.#depth > 1) return error;
    // Rust stopped in the middle of its work, so its memory cannot be trusted.
    for (const handle of this.#cached.splice(0)) handle.release();
    this.#glue.__wbg_reset_state();
    this.#restarts += 1;
    this.#limit = ROOM;
    const message = `WebAssembly stopped, most likely for lack of memory (${error.message})`;
    return new DestrierError("limit", message);
  }
}

/** An object in a module's memory, which is made again if it has been freed. */
export class Handle<T extends Native> {
  readonly runtime: Runtime;
  readonly #make: () => T;
  #native: T | undefined;
  used = 0;

  constructor(runtime: Runtime, make: () => T) {
    this.runtime = runtime;
    this.#make = make;
    // Frameworks such as Vue leave a sealed object alone. A proxy would break the private fields.
    Object.seal(this);
  }

  /** Only for use within a call, after which the object may be freed. */
  get native(): T {
    this.used = ++this.runtime.clock;
    return this.#native ?? this.hold(this.#make());
  }

  use<R>(work: (native: T) => R): R {
    return this.runtime.call(() => work(this.native));
  }

  /** The value of the JSON that `work` gives. */
  json<R>(work: (native: T) => string): R {
    return JSON.parse(this.use(work));
  }

  /** A handle for something that is made from this object, which must never change. */
  derive<D extends Native>(make: (native: T) => D): Handle<D> {
    return this.runtime.keep(() => make(this.native));
  }

  hold(native: T): T {
    this.used = ++this.runtime.clock;
    this.runtime.cache(this);
    return (this.#native = native);
  }

  release(): T | undefined {
    const native = this.#native;
    this.#native = undefined;
    return native;
  }
}

/** Gives `work`'s result, and frees `native`, which is needed for nothing else. */
export function consuming<N extends Native, T>(native: N, work: (native: N) => T): T {
  try {
    return work(native);
  } finally {
    native.free();
  }
}

function unpack(base64: string): BufferSource {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return decompress(bytes) as Uint8Array<ArrayBuffer>;
}
