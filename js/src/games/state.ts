import type * as native from "../../generated/games.js";
import { consuming, type Handle } from "../runtime.js";
import { games } from "./module.js";
import type { Variant } from "./variant.js";

type Maker = () => native.Game;

/** A game in WebAssembly, and all that is needed to make it again. */
export class State {
  readonly variant: Variant;
  readonly handle: Handle<native.Game>;
  /** It is what `origin` makes, after so many moves are `undone` and then these are `played`. */
  readonly origin: Maker;
  undone = 0;
  played: string[] = [];

  constructor(variant: Variant, origin: Maker, first: Maker = origin) {
    this.variant = variant;
    this.origin = origin;
    this.handle = games.keep(() => this.remade(), first);
    Object.seal(this);
  }

  static ofFen(variant: Variant, fen: string | undefined): State {
    return new State(variant, fromFen(variant, fen));
  }

  /** The position that `make` gives. It is known by its FEN, so it keeps no earlier one alive. */
  static ofPosition(variant: Variant, make: Maker): State {
    return games.call(() => {
      const made = make();
      return new State(variant, fromFen(variant, made.full_fen()), () => made);
    });
  }

  /** The game that `make` gives, from something that may change later. */
  static ofGame(variant: Variant, make: Maker): State {
    return games.call(() => {
      const made = make();
      const start = consuming(made.root(), (root) => root.full_fen());
      const state = new State(variant, fromFen(variant, start), () => made);
      state.played = JSON.parse(made.uci_moves());
      return state;
    });
  }

  copy(): State {
    const copy = new State(this.variant, this.origin, () => this.handle.native.copy());
    [copy.undone, copy.played] = [this.undone, [...this.played]];
    return copy;
  }

  play(move: string): void {
    this.handle.use((it) => it.play(move));
    this.played.push(move);
  }

  /** The JSON of the move that it takes back, if there is one. */
  undo(): string | undefined {
    const move = this.handle.use((it) => it.undo());
    if (move !== undefined && this.played.pop() === undefined) this.undone += 1;
    return move;
  }

  private remade(): native.Game {
    const game = this.origin();
    for (let count = 0; count < this.undone; count++) game.undo();
    for (const move of this.played) game.play(move);
    return game;
  }
}

export function fromFen(variant: Variant, fen: string | undefined): Maker {
  return () => games.call((it) => new it.Game(variant.loaded.handle.native, fen));
}
