/** The operations of EPD. */

import type * as native from "../../generated/games.js";
import * as check from "../checks.js";
import { consuming, type Handle } from "../runtime.js";
import { games } from "./module.js";
import { type Move, type MoveLike, moveText } from "./values.js";

/** What an operation is given. The moves of `pv` follow each other. */
export type Operands = null | number | MoveLike | readonly (number | MoveLike)[];

/** `bm`, `am` and `pv` have lists of moves, `sm` and `pm` a move, and others what stands there. */
export type Operations = { [opcode: string]: null | number | string | Move | Move[] };

function operandText(game: native.Game, opcode: string, operand: unknown): string {
  if (typeof operand === "string" || Number.isFinite(operand)) return String(operand);
  // The moves of a line are not all of this position.
  return opcode === "pv" ? moveText(operand) : game.san(moveText(operand));
}

/** @internal */
export function writeEpd(game: Handle<native.Game>, operations: unknown): string {
  if (!check.isPlain(operations)) check.refuse("the operations are an object", operations);
  const write = (epd: native.Epd): string => {
    for (const [opcode, operands] of Object.entries(operations)) {
      epd.set(
        opcode,
        [operands ?? []].flat().map((it) => operandText(game.native, opcode, it)),
      );
    }
    return epd.text();
  };
  return games.call((it) => consuming(new it.Epd(game.native), write));
}
