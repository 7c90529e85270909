/** Variants, and the catalogs that they come from. */

import type * as native from "../../generated/games.js";
import * as check from "../checks.js";
import { allBytes, type FileContent } from "../files.js";
import type { Handle } from "../runtime.js";
import { games } from "./module.js";
import type { Move, PieceType } from "./values.js";

export interface VariantOptions {
  /** The text of a variants.ini that defines it. */
  ini?: string;
  /** Whether to castle as in Chess960, from any start. */
  chess960?: boolean;
}

/** The text of a file in any encoding that the readers take, with LF line ends. */
export function decodeText(content: FileContent): string {
  const bytes = allBytes(content);
  return games.call((it) => it.decode(bytes));
}

let builtin: Catalog | undefined;

/** The built-in variants, and those of a Fairy-Stockfish variants.ini. */
export class Catalog {
  /** What is suspect in the text outside any one variant. */
  readonly warnings: readonly string[];
  /** @internal */
  readonly handle: Handle<native.Catalog>;
  /** The variants handed out so far. Their tables take milliseconds to build. */
  private readonly loaded = new Map<string, Variant>();
  private refusals: Map<string, string | undefined> | undefined;

  constructor(ini?: string | null) {
    const text = check.optional(ini, (it) => check.text(it, "the ini"));
    this.handle = games.keep((it) => new it.Catalog(text));
    this.warnings = this.handle.json((it) => it.warnings());
  }

  static fromFile(content: FileContent): Catalog {
    return new Catalog(decodeText(content));
  }

  /** @internal */
  static builtin(): Catalog {
    return (builtin ??= new Catalog());
  }

  /** The variant of this name, or an error with the reason why it cannot be played. */
  get(name: string, options?: { chess960?: boolean }): Variant {
    const chess960 = check.flag(check.options(options, "chess960").chess960, "chess960");
    const key = `${chess960} ${check.text(name, "a variant's name")}`;
    if (!this.loaded.has(key)) {
      const handle = this.handle.derive((it) => it.get(name, chess960));
      this.loaded.set(key, new Variant(new Loaded(this, handle) as never));
    }
    return this.loaded.get(key)!;
  }

  has(name: string): boolean {
    return this.handle.use((it) => it.refusal(check.text(name, "a variant's name"))) === undefined;
  }

  /** Every name, refused or not: the built-in ones, then the text's. This builds no variant. */
  allNames(): string[] {
    return this.handle.json((it) => it.names());
  }

  /** The names of the variants that can be played. */
  names(): string[] {
    return [...this.tryAll()].flatMap(([name, reason]) => (reason === undefined ? [name] : []));
  }

  /** The variants that cannot be played, each with the reason. */
  refused(): Map<string, string> {
    return new Map([...this.tryAll()].filter((it): it is [string, string] => it[1] !== undefined));
  }

  [Symbol.iterator](): IterableIterator<string> {
    return this.names().values();
  }

  private tryAll(): Map<string, string | undefined> {
    const refusal = (name: string): string | undefined => this.handle.use((it) => it.refusal(name));
    return (this.refusals ??= new Map(this.allNames().map((name) => [name, refusal(name)])));
  }
}

/** @internal What all objects for one variant share. */
export class Loaded {
  readonly catalog: Catalog;
  readonly handle: Handle<native.Variant>;
  /** The objects of the moves that have been listed, by their keys. */
  readonly moves = new Map<string, Move>();

  constructor(catalog: Catalog, handle: Handle<native.Variant>) {
    this.catalog = catalog;
    this.handle = handle;
  }
}

/** The rules of one game. */
export class Variant {
  /** Its name in the catalog. */
  declare readonly name: string;
  declare readonly files: number;
  declare readonly ranks: number;
  /** Whether castling is read and written as in Chess960. */
  declare readonly chess960: boolean;
  declare readonly startingFen: string;
  declare readonly pieceTypes: readonly PieceType[];
  /** What is suspect in its definition. */
  declare readonly warnings: readonly string[];
  /** @internal */
  declare readonly loaded: Loaded;

  /** The default is chess. */
  constructor(name?: string, options?: VariantOptions) {
    const loaded = (name as unknown) instanceof Loaded ? (name as never) : load(name, options);
    Object.defineProperty(this, "loaded", { value: Object.seal(loaded) });
    // All games of a variant share this object, so no part of it may change.
    const description = this.loaded.handle.use((it) => it.describe());
    Object.freeze(
      Object.assign(
        this,
        JSON.parse(description, (_, part) => Object.freeze(part)),
      ),
    );
  }

  /** Whether the rules are the same. */
  equals(other: unknown): boolean {
    if (!(other instanceof Variant)) return false;
    return this.loaded.handle.use((it) => it.equals(other.loaded.handle.native));
  }

  toString(): string {
    return this.name;
  }
}

function load(name: string | undefined, options: VariantOptions | undefined): Loaded {
  const { ini, chess960 } = check.options(options, "ini", "chess960");
  const catalog = ini === undefined ? Catalog.builtin() : new Catalog(ini);
  return catalog.get(name ?? "chess", { chess960 }).loaded;
}

/** @internal A variant given as an object, or by its name in `catalog`. The default is chess. */
export function variantOf(given: unknown, catalog: Catalog = Catalog.builtin()): Variant {
  if (given instanceof Variant) return given;
  if (given === undefined || given === null || typeof given === "string")
    return catalog.get(given ?? "chess");
  return check.refuse("a variant is a name or a Variant", given);
}
