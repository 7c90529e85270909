import * as check from "../checks.js";
import { BasePosition } from "./base-position.js";
import type { Operations } from "./epd.js";
import { games } from "./module.js";
import { State } from "./state.js";
import { type MoveLike, moveText } from "./values.js";
import { Catalog, type Variant, variantOf } from "./variant.js";

export interface PositionOptions {
  /** The default is the variant's start. */
  fen?: string;
  /** The default is chess. */
  variant?: Variant | string;
}

function stateOf(...given: [unknown, PositionOptions | undefined]): State {
  if (given[0] instanceof State) return given[0];
  const [first, options] = check.shifted(...given);
  const { fen, variant } = check.options(options, "variant", "fen");
  return State.ofFen(variantOf(variant), oneFen(first, fen));
}

/** @internal The FEN that is the first argument or an option. */
export function oneFen(first: unknown, option: unknown): string | undefined {
  if (first !== undefined && option !== undefined) check.refuse("give one FEN", [first, option]);
  if (typeof first === "string" && /^[\w -]+$/.test(first) && Catalog.builtin().has(first)) {
    check.refuse("a variant goes in the option { variant }; the first argument is a FEN", first);
  }
  return check.optional(first ?? option, (it) => check.text(it, "a FEN"));
}

/** @internal */
export function positionOf(...parts: Parameters<typeof State.ofPosition>): Position {
  return new Position(State.ofPosition(...parts) as never);
}

/** A position, which never changes. */
export class Position extends BasePosition {
  constructor(fen?: string | PositionOptions | null, options?: PositionOptions) {
    super(stateOf(fen, options));
  }

  /** The position of a line of EPD, and its operations. */
  static fromEpd(epd: string, options?: { variant?: Variant | string }): [Position, Operations] {
    const variant = variantOf(check.options(options, "variant").variant);
    const line = check.text(epd, "the EPD");
    const json = games.call((it) => it.Epd.read(variant.loaded.handle.native, line));
    const [fen, operations] = JSON.parse(json);
    return [new Position(fen, { variant }), Object.fromEntries(operations)];
  }

  /** The start of Chess960 that has this `number`, from 0 to 959. The usual one is 518. */
  static fromChess960Pos(number: number, options?: { variant?: Variant | string }): Position {
    const { name, loaded } = variantOf(check.options(options, "variant").variant);
    const fen = loaded.handle.use((it) => it.chess960_fen(check.whole(number, "the number")));
    return new Position(fen, { variant: loaded.catalog.get(name, { chess960: true }) });
  }

  /** The position with the ranks reversed and the sides changed. */
  mirror(): Position {
    return positionOf(this.variant, () => this.state.handle.native.mirrored());
  }

  /** The position after a move. */
  after(move: MoveLike): Position {
    return positionOf(this.variant, () => this.state.handle.native.after(moveText(move)));
  }

  equals(other: unknown): boolean {
    if (!(other instanceof Position) || !this.variant.equals(other.variant)) return false;
    return this.use((it) => it.full_fen()) === other.use((it) => it.full_fen());
  }
}
