/** The questions that the library answers, as `bindings/` defines them. */

/** A square as the library reads it: `g2` or `7,2`. */
export type Square = string;

export interface Picture {
  svg: string;
  /** The file and rank of the top left square. They are text, since they can pass 2^53. */
  left: string;
  top: string;
  files: number;
  ranks: number;
  flipped: boolean;
}

export interface Catalog {
  pieces: string[];
  variants: string[];
}

export interface ExploreQuestion {
  piece: string;
  board: string;
  from: Square;
  to: Square;
  blocked: Square[];
  center: Square;
  span: number;
}

export interface Exploration {
  picture: Picture | null;
  /** The middle square, if the board is larger than the picture. */
  center: Square | null;
  name: string | null;
  definition: string;
  pattern: string;
  headline: string;
  route: string;
  hasRoute: boolean;
  pieceProblem: string;
  boardProblem: string;
  squareProblem: string;
}

export interface PositionQuestion {
  variant: string;
  text: string;
  game: number;
  ply: number | null;
  /** Where the chosen piece stood at the start of the game. */
  origin: Square;
  target: Square;
  show: string;
  control: boolean;
  flip: boolean;
}

export interface Review {
  picture: Picture;
  players: string;
  games: number;
  moves: string[];
  ply: number;
  fen: string;
  status: string;
  /** For each occupied square, where its piece began. */
  origins: Record<Square, Square>;
  subject: string;
  findings: string;
  problem: string;
  /** The chosen game alone, for a link. */
  pgn: string;
}

export interface DrillQuestion {
  drill: string;
  task: Square[];
  /** The squares clicked so far, or the colour named. */
  attempt: string[];
}

export interface Judgement {
  picture: Picture | null;
  flashcard: string;
  prompt: string;
  feedback: string;
  verdict: "open" | "right" | "wrong";
}

export interface Questions {
  catalog: [null, Catalog];
  explore: [ExploreQuestion, Exploration];
  count: [ExploreQuestion, string];
  review: [PositionQuestion, Review];
  deal: [{ drill: string; seed: number }, Square[]];
  judge: [DrillQuestion, Judgement];
}

export type Reply = { answer: unknown } | { refusal: string } | { crash: string };
