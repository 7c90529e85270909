/** The questions that the worker answers, with `answers/`. */

import type { State } from "./link";

/** A square as the library reads it: `g2` or `7,2`. */
export type Square = string;

/** An SVG, and what the page needs to tell which square is where. */
export interface Picture {
  svg: string;
  /** The file and rank of the top left square. */
  left: bigint;
  top: bigint;
  files: number;
  ranks: number;
  flipped: boolean;
  /** Whether its files have letters. */
  lettered: boolean;
}

export type ExploreQuestion = Pick<
  State,
  "question" | "piece" | "board" | "wrap" | "from" | "to" | "via" | "blocked"
> &
  Pick<State, "closed" | "length" | "center" | "span" | "view">;

/** As much as can be answered, and what is wrong with each field. */
export interface Exploration {
  pieces: string[];
  picture: Picture | null;
  /** The longest side of the board, if that is too long to be always shown whole. */
  extent: number | null;
  /** For each square of `blocked` and `via`, its name in the picture. */
  names: Map<Square, Square>;
  name: string | null;
  definition: string;
  pattern: string;
  /** It is empty if there is no target yet. */
  headline: string;
  details: string;
  hasRoute: boolean;
  pieceProblem: string;
  boardProblem: string;
  squareProblem: string;
}

/** Which game is meant, and which place in it. */
export type Place = Pick<State, "ini" | "variant" | "text" | "game" | "line" | "ply">;

export type PositionQuestion = Place &
  Pick<State, "origin" | "target" | "show" | "control" | "flip"> & {
    /** Words that a game's tags must hold for it to be listed. */
    search: string;
    /** The place among those games where the list begins. The default is near the chosen game. */
    listedFrom: number | undefined;
    /** The starts and ends of the moves that the user is choosing from. */
    begun: [Square, Square][];
  };

/** The most games that are listed at once. */
export const LISTED = 100;

export interface ListedGame {
  number: number;
  players: string;
  result: string;
  fault: string;
}

/** A word of the score sheet. A move has the `line` and the `ply` that lead to it. */
export interface Word {
  kind: "move" | "comment" | "bracket" | "result";
  text: string;
  isInVariation: boolean;
  line?: string;
  ply?: number;
}

export interface Playable {
  uci: string;
  /** Where it starts, or for a drop, the letter in a FEN of the piece in hand. */
  from: string;
  /** Where it ends; for castling, the rook's square serves too. */
  to: Square[];
  /** What tells it from other moves between the same squares, apart from the wall. */
  label: string;
  wall: Square | null;
}

/** One position of a game. */
export interface Scene {
  picture: Picture;
  fen: string;
  status: string;
  comment: string;
  ply: number;
  /** The length of the line that the position is on. */
  plies: number;
  /** The part of the score sheet round the position, and the place of its move there. */
  words: Word[];
  current: number;
  /** Whether moves can be deleted. */
  isSound: boolean;
  /** `origin` is how a link names the piece. */
  pieces: Map<Square, { side: string; name: string; origin: string }>;
  hand: { symbol: string; name: string; count: number }[];
  moves: Playable[];
  /** Where the chosen piece stands. */
  chosen: Square | null;
  /** These two are empty if no piece is chosen, or no target. */
  subject: string;
  findings: string;
}

export interface Review {
  variants: string[];
  /** The variant in force. */
  variant: string;
  games: number;
  listed: ListedGame[];
  listedFrom: number;
  /** How many games the search finds. */
  found: number;
  players: string;
  problem: string;
  iniProblem: string;
  /** What a link holds in place of long texts. */
  abridged: Partial<State>;
  scene: Scene | null;
}

export type Edit =
  | { kind: "play"; move: string }
  | { kind: "delete" }
  | { kind: "new" }
  | { kind: "variant"; name: string; mayReread: boolean };

export type DrillQuestion = Pick<State, "drill" | "task" | "attempt">;

export interface Judgement {
  picture: Picture | null;
  knight: Square | null;
  flashcard: string;
  prompt: string;
  feedback: string;
  verdict: "open" | "right" | "wrong";
}

/** Those that need only the package's half for boards. */
export interface BoardAnswers {
  explore(question: ExploreQuestion): Exploration;
  count(question: ExploreQuestion): string;
  deal(drill: string): Square[];
  judge(question: DrillQuestion): Judgement;
}

/** Those that need only its half for games. */
export interface GameAnswers {
  review(question: PositionQuestion): Review;
  edit(question: Place & { edit: Edit }): Partial<State>;
  pgn(place: Place): string;
  decode(bytes: ArrayBuffer): string;
}

export type Answers = BoardAnswers & GameAnswers;

export type Request = { kind: keyof Answers; details: unknown };

/** "started" comes first, once the code for the question has arrived. */
export type Reply = "started" | { answer: unknown } | { refusal: string } | { crash: string };
