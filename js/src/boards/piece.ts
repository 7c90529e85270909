import * as check from "../checks.js";
import { DestrierError } from "../errors.js";
import { Picture } from "../picture.js";
import { isOneSquare, type Side } from "../squares.js";
import { boards } from "./module.js";

export type Leap = readonly [dx: number, dy: number];

/**
 * A name (`"camel"`), Betza (`"BN"`, `"mRcpR"`), a pair such as `[2, 3]` for the leaper in all
 * directions, or a list of one-way leaps such as `[[1, 2], [-1, 2]]`.
 */
export type PieceLike = Piece | string | Leap | Iterable<Leap>;

/** One direction of a piece: the jump `offset`, up to `range` times, or without limit if null. */
export interface Step {
  readonly offset: Leap;
  readonly range: number | null;
  /** "leap", "lame", "cannon", "grasshopper", "bent", "crooked" or "circular". */
  readonly gait: string;
  /** Whether it is allowed only as a pawn's double step is. */
  readonly firstMove: boolean;
  /** The other jumps of a bent step. For a crooked or circular one, `after` has the second jump. */
  readonly before: Leap[];
  readonly after: Leap[];
}

const FORMS = "a piece is a name, Betza, a pair like [2, 3], or a list of leaps like [[1, 2]]";

function leap(given: unknown): bigint[] {
  if (!Array.isArray(given) || given.length !== 2) check.refuse(FORMS, given);
  const pair = given.map((length) => check.integer(length, "a leap's length"));
  if (pair.every((length) => BigInt.asIntN(33, length) === length)) return pair;
  throw new DestrierError("limit", "the leap is too long");
}

/** What the library reads as the piece. */
function definitionOf(given: unknown): string {
  if (given instanceof Piece) return given.betza;
  if (typeof given === "string") return given;
  if (isOneSquare(given)) {
    const [p = 0n, q = 0n] = leap(given);
    if (p >= 0n && q >= 0n) return boards.call((it) => it.leaper_betza(Number(p), Number(q)));
    const help = `for that one leap, give a list: [[${p}, ${q}]]`;
    const message = `a pair leaps in all directions, so it has no signs\nhelp: ${help}`;
    throw new DestrierError("invalid", message);
  }
  const leaps = BigInt64Array.from(check.list(given, "the leaps").flatMap(leap));
  if (leaps.length === 0) throw new DestrierError("invalid", "the list of leaps is empty");
  return boards.call((it) => it.leaps_betza(leaps));
}

/** How a piece moves and captures. Forward is toward higher ranks, or for Black toward lower ones. */
export class Piece {
  /** The piece in Betza notation, which reads back as the same piece. */
  readonly betza: string;

  constructor(definition: PieceLike, options?: { side?: Side }) {
    const side = check.side(check.options(options, "side").side ?? "white");
    this.betza = boards.call((it) => it.piece_betza(definitionOf(definition), side));
  }

  /** The names of the built-in pieces. */
  static names(): string[] {
    return JSON.parse(boards.call((it) => it.piece_names()));
  }

  /** The name of the built-in piece that moves so, or null. */
  get name(): string | null {
    return this.named()?.[0] ?? null;
  }

  /** How that built-in piece moves, in words, or null. */
  get description(): string | null {
    return this.named()?.[1] ?? null;
  }

  /** Each direction in which it moves without capturing. */
  get moves(): Step[] {
    return JSON.parse(boards.call((it) => it.piece_steps(this.betza, false)));
  }

  /** Each direction in which it captures. */
  get captures(): Step[] {
    return JSON.parse(boards.call((it) => it.piece_steps(this.betza, true)));
  }

  /** A picture of its moves and captures. */
  picture(): Picture {
    return new Picture(boards.keep((it) => it.piece_picture(this.betza)));
  }

  equals(other: unknown): boolean {
    return other instanceof Piece && other.betza === this.betza;
  }

  toString(): string {
    return this.betza;
  }

  private named(): [name: string, description: string] | null {
    return JSON.parse(boards.call((it) => it.piece_name(this.betza)));
  }
}
