/** Games from PGN files. */

import type * as native from "../../generated/games.js";
import * as check from "../checks.js";
import { type DestrierError, errorOf, type Failure } from "../errors.js";
import { bytesOf, type FileContent, Source } from "../files.js";
import { consuming, type Handle } from "../runtime.js";
import { type Game, gameOf } from "./game.js";
import { games } from "./module.js";
import { type Position, positionOf } from "./position.js";
import { State } from "./state.js";
import { GameTree, Shared } from "./tree.js";
import { Catalog, Variant, variantOf } from "./variant.js";

export interface PgnOptions {
  /** For games without a `Variant` tag. If it was given `chess960`, all games castle so. */
  variant?: Variant | string;
  /** Where `Variant` tags are looked up. The default is the catalog of `variant`. */
  catalog?: Catalog;
  /** Another language's letters for king, queen, rook, bishop and knight, such as "KDTLS". */
  letters?: string;
}

/** What stops a game from being played to its end. */
export interface Fault {
  readonly error: DestrierError;
  /** How many plies can be played, or null if the game has not even a start position. */
  readonly plies: number | null;
}

/** @internal How a file's games are read. */
export interface Reading {
  variant: Variant;
  catalog: Catalog;
  letters: string | undefined;
}

function reader(source: Source, reading: Reading, isCertain: boolean): native.Reader {
  const { catalog, variant, letters } = reading;
  return games.call((it) => {
    const rules = variant.loaded.handle.native;
    return new it.Reader(source, catalog.handle.native, rules, letters, isCertain);
  });
}

/** The games of a PGN file, one at a time. Given in parts, it is read in constant memory. */
export function readPgn(content: FileContent, options?: PgnOptions): IterableIterator<Record> {
  const given = check.options(options, "variant", "catalog", "letters");
  const own = given.variant instanceof Variant ? given.variant.loaded.catalog : Catalog.builtin();
  const catalog = given.catalog ?? own;
  if (!(catalog instanceof Catalog)) check.refuse("the option catalog is a Catalog", catalog);
  const letters = check.optional(given.letters, (it) => check.text(it, "the option letters"));
  const reading = { catalog, variant: variantOf(given.variant, catalog), letters };
  const whole = bytesOf(content);
  // Only a file that is all there can be read again from its start.
  const once = whole ? undefined : new Source(content);
  const advance = (it: native.Reader): native.Record | undefined =>
    once ? once.reading(() => it.advance()) : it.advance();
  return games.iterate({
    start: () => reader(once ?? new Source(whole), reading, false),
    next: (it) => check.optional(advance(it), (made) => new Record(made as native.Record, reading)),
    skip: (it) => it.advance()?.free(),
    end: once && (() => once.close()),
  });
}

/** One game of a PGN file, not yet played. If it is faulty, playing it throws the error. */
export class Record {
  /** Its place in the file, counted from 1. */
  readonly number: number;
  /** The line on which it begins, counted from 1. */
  readonly line: number;
  /** The number of moves in its main line, of both sides together. */
  readonly plies: number;
  readonly headers: { readonly [name: string]: string };
  /** The game as the file has it, with LF line ends. */
  readonly text: string;
  /** @internal */
  readonly handle: Handle<native.Record>;
  /** Its own variant, or without a start position, that of the file. */
  private readonly variant: Variant;

  /** @internal */
  constructor(made: native.Record, reading: Reading) {
    const [number, line, plies, tags, rules] = JSON.parse(made.describe());
    [this.number, this.line, this.plies] = [number, line, plies];
    this.headers = Object.freeze(Object.fromEntries(tags));
    const text = (this.text = made.text());
    const variant = (this.variant = rules
      ? variantFrom(reading, made, ...(rules as [string, boolean]))
      : reading.variant);
    const again = (): native.Record =>
      consuming(reader(new Source(`${text}\n`), { ...reading, variant }, rules !== null), (it) =>
        it.only(number, line),
      );
    this.handle = games.keep(again, () => made);
  }

  /** The game after `ply` moves, by default all. A fault after them does no harm. */
  game(ply?: number | null): Game {
    const plies = check.optional(ply, (it) => check.whole(it, "the ply"));
    return gameOf(new State(this.variant, () => this.handle.native.game(plies)));
  }

  /** The position at its end. This is faster than `game`, as it keeps no history. */
  finalPosition(): Position {
    return positionOf(this.variant, () => this.handle.native.final_position());
  }

  /** What is wrong with its main line, or null. */
  fault(): Fault | null {
    const found = this.handle.json<[number | null, Failure] | null>((it) => it.fault() ?? "null");
    return found && { plies: found[0], error: errorOf(found[1]) };
  }

  /**
   * The game with its comments, clocks and variations. With `variations: false`, those need not be
   * legal. With `ply`, it ends after so many moves of the main line, and keeps its variations.
   */
  tree(options?: { variations?: boolean } | { ply: number | null | undefined }): GameTree {
    const given = check.options<{ variations?: boolean; ply?: number | null }>(
      options,
      "variations",
      "ply",
    );
    const variations = check.flag(given.variations, "variations", true);
    const ply = check.optional(given.ply, (it) => check.whole(it, "the ply"));
    if (ply !== undefined && !variations) check.refuse("with ply, variations is true", variations);
    const make = (): native.Tree =>
      ply === undefined ? this.handle.native.tree(variations) : this.handle.native.tree_until(ply);
    return new GameTree(new Shared(this.variant, make) as never);
  }
}

/** The object for a record's variant, which is the file's own or one of its catalog. */
function variantFrom(
  reading: Reading,
  made: native.Record,
  name: string,
  chess960: boolean,
): Variant {
  const { variant, catalog } = reading;
  return made.is_in(variant.loaded.handle.native) ? variant : catalog.get(name, { chess960 });
}
