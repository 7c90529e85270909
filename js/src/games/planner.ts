import { BaseNavigator } from "../base-navigator.js";
import * as check from "../checks.js";
import { BasePosition } from "./base-position.js";
import { type Position, positionOf } from "./position.js";

/**
 * Routes in a position for the piece on the start square, of either side, while all others stand
 * still. Each step is a legal move, and only the last may capture.
 */
export class Planner extends BaseNavigator {
  readonly position: Position;
  /** Whether the enemy attacks no square that the piece stops on. */
  readonly safe: boolean;

  constructor(position: BasePosition, options?: { safe?: boolean }) {
    if (!(position instanceof BasePosition)) check.refuse("give a Position or a Game", position);
    const safe = check.flag(check.options(options, "safe").safe, "safe");
    const frozen = positionOf(position.variant, () => position.state.handle.native.position());
    super(frozen.state.handle.derive((it) => it.router(safe)));
    this.position = frozen;
    this.safe = safe;
  }

  get board(): BasePosition["board"] {
    return this.position.board;
  }
}
