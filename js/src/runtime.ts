/**
 * Runs one WebAssembly module, and manages its memory.
 *
 * Finalizers run only between tasks, so a long loop would fill the module's memory with
 * objects that nobody holds. Therefore the objects in there are only a cache. Each has a `Handle` that
 * can make it again, and when they grow too large, those that were used longest ago are freed.
 */

import { decompress } from "fzstd";
import { DestrierError, errorOf, usersErrors, warn } from "./errors.js";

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

/** An object that gives values one after another. */
export interface Sequence<N, T> {
  start(this: void): N;
  /** It gives nothing at the end. */
  next(this: void, native: N): T | undefined;
  skip?(this: void, native: N): unknown;
  /** A sequence that cannot be started again has this, which is called when it is done with. */
  end?: (() => void) | undefined;
}

export class Runtime<G extends Glue = Glue> {
  readonly #glue: G;
  /** The module as Zstandard in base64, until it is first used. */
  #packed: string | undefined;
  /** How many calls are running, one within another. */
  #depth = 0;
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
    const handle = new Handle(this, () => make(this.#glue));
    this.call((glue) => handle.hold(first(glue)));
    return handle;
  }

  /** The values of a sequence. If its object is freed, a new one skips those that have been given. */
  iterate<N extends Native, T>(sequence: Sequence<N, T>): IterableIterator<T> {
    const { start, next, skip = next, end } = sequence;
    let given = 0;
    const again = (): N => {
      if (end) throw new DestrierError("limit", "the reader was lost when memory ran out");
      const native = start();
      for (let count = 0; count < given; count++) skip(native);
      return native;
    };
    const handle = this.keep(again, start);
    handle.isPinned = end !== undefined;
    const finish = (): void => {
      handle.release()?.free();
      // The handle holds the whole file, which must not wait for the cache to fill.
      const place = this.#cached.lastIndexOf(handle);
      if (place >= 0) this.#cached.splice(place, 1);
      end?.();
    };
    function* values(): Generator<T | undefined> {
      try {
        yield;
        for (let value; (value = handle.use(next)) !== undefined;) {
          given += 1;
          yield value;
        }
      } finally {
        finish();
      }
    }
    // A generator that has not begun would skip its `finally` when it is closed.
    const begun = values();
    begun.next();
    return begun as IterableIterator<T>;
  }

  cache(handle: Handle<Native>): void {
    this.#cached.push(handle);
  }

  #prepare(): void {
    if (this.#packed !== undefined) {
      this.#glue.initSync({ module: unpack(this.#packed) });
      this.#packed = undefined;
    }
    if (this.#glue.allocated() < this.#limit) return;
    const held = this.#cached.filter((handle) => handle.isHeld);
    const others = held.filter((handle) => !handle.isPinned).toSorted((a, b) => b.used - a.used);
    while (others.length > ALWAYS_KEPT && this.#glue.allocated() > ROOM / 2) {
      others.pop()?.release()?.free();
    }
    this.#cached = held.filter((handle) => handle.isHeld);
    this.#limit = this.#glue.allocated() + ROOM;
  }

  /** Makes an object again, without the warnings that it gave the first time. */
  quietly<T>(make: () => T): T {
    this.#warnings.push(...this.#takeWarnings());
    const native = make();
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
    if (isTrap && usersErrors.has(error)) return error;
    if (!isTrap || this.#depth > 1) return error;
    // Rust stopped in the middle of its work, so its memory cannot be trusted.
    for (const handle of this.#cached.splice(0)) handle.release();
    this.#glue.__wbg_reset_state();
    this.#limit = ROOM;
    const message = `WebAssembly stopped, most likely for lack of memory (${error.message})`;
    return new DestrierError("limit", message);
  }
}

/** An object in a module's memory, which is made again if it has been freed. */
export class Handle<T extends Native> {
  readonly runtime: Runtime;
  /** It is given the object of the parent, if there is one. */
  readonly #make: (parent: never) => T;
  readonly #parent: Handle<Native> | undefined;
  #native: T | undefined;
  used = 0;
  /** Whether it cannot be made again, and so must stay. */
  isPinned = false;

  constructor(runtime: Runtime, make: (parent: never) => T, parent?: Handle<Native>) {
    this.runtime = runtime;
    this.#make = make;
    this.#parent = parent;
    // Frameworks such as Vue leave a sealed object alone. A proxy would break the private fields.
    Object.seal(this);
  }

  get isHeld(): boolean {
    return this.#native !== undefined;
  }

  /** Only for use within a call, after which the object may be freed. */
  get native(): T {
    this.used = ++this.runtime.clock;
    return this.#native ?? this.hold(this.runtime.quietly(() => this.#remade()));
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
    const derived = new Handle(this.runtime, make, this);
    this.use((native) => derived.hold(make(native)));
    return derived;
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

  /** A board that was built block by block has thousands of ancestors, too many for recursion. */
  #remade(): T {
    const missing: Handle<Native>[] = [this];
    for (let up = this.#parent; up && !up.isHeld; up = up.#parent) missing.push(up);
    const eldest = missing.pop()!;
    let made = eldest.#make(eldest.#parent?.native as never);
    for (const child of missing.toReversed()) made = consuming(made as never, child.#make);
    return made as T;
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
