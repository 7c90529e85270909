/** Reads the texts of Position: the variants, and the FEN or the games. */

import { Catalog, Game, GameTree, onWarning, readPgn, type Record, type Variant } from "destrier";
import { isSameName, sections } from "../ini";
import type { Place } from "../protocol";
import { attempt, remembering } from "./common";

/** In a longer variants.ini only the chosen variant is checked, since each takes milliseconds. */
const MOST_CHECKED = 20;

/** All that a text holds. */
export interface Shelf {
  /** With LF line ends, as the records have it. */
  text: string;
  /** There are none for a FEN, or for no text. */
  records: Record[];
  /** What was repaired or skipped as each was read, and what stopped the reading. */
  warnings: string[][];
  problem: string;
}

/** One game, as far as it can be played. */
export interface Opened {
  record: Record | undefined;
  tree: GameTree | undefined;
  variant: Variant | undefined;
  /** Whether the tree has all that the text has, so that it may be written in the text's place. */
  isSound: boolean;
  problems: string[];
}

/** Does `work`, and adds its warnings and its error to `problems`. */
function collecting<T>(problems: string[], work: () => T): T | undefined {
  const before = onWarning((warning) => problems.push(warning));
  try {
    return attempt(work, (problem) => problems.push(problem));
  } finally {
    onWarning(before);
  }
}

export const catalogOf = remembering((ini: string): { catalog: Catalog; problems: string[] } => {
  const problems: string[] = [];
  const catalog = collecting(problems, () => new Catalog(ini.trim() ? ini : null));
  return { catalog: catalog ?? new Catalog(), problems };
});

export const iniProblem = remembering((ini: string, chosen: string): string => {
  const [{ catalog, problems }, own] = [catalogOf(ini), sections(ini)];
  const checked = own.filter(({ name }) => own.length <= MOST_CHECKED || isSameName(name, chosen));
  const found = [...problems];
  for (const { name } of checked) {
    const variant = attempt(
      () => catalog.get(name),
      (problem) => found.push(problem),
    );
    found.push(...(variant?.warnings ?? []));
  }
  return [...new Set(found)].join("\n");
});

/**
 * Whether a text is meant as a FEN, sound or not: one line, whose first word has ranks in it. Moves
 * can have a slash too, as `1.Nf3/H` and `1/2-1/2` do, and so can a date above a game.
 */
export function isFen(text: string): boolean {
  const trimmed = text.trim();
  const [first = ""] = trimmed.split(/\s/, 1);
  const isMove = /^(\d+\.|1\/2-1\/2|[A-Z][a-z]?[a-z]\d\/[A-Z]$)/.test(first);
  return /^[^[{;%].*\//.test(first) && !isMove && !/\n\s*(\[\w+ "|1\.)/.test(trimmed);
}

const readShelf = remembering((ini: string, variant: string, given: string): Shelf => {
  const shelf: Shelf = {
    text: given.replaceAll(/\r\n?/g, "\n"),
    records: [],
    warnings: [],
    problem: "",
  };
  if (isFen(given) || !given.trim()) return shelf;
  const problems: string[] = [];
  collecting(problems, () => {
    // A text could be taken for the name of a file, so bytes are given. With the mark of UTF-8, no
    // other encoding is guessed.
    const bytes = new TextEncoder().encode(`\ufeff${shelf.text.replace(/^\ufeff/, "")}`);
    for (const record of readPgn(bytes, { variant, catalog: catalogOf(ini).catalog })) {
      shelf.records.push(record);
      shelf.warnings.push(problems.splice(0));
    }
  });
  shelf.problem = problems.join("\n");
  return shelf;
});

export function shelfOf({ ini, variant, text }: Place): Shelf {
  return readShelf(ini, variant, text);
}

/** The most of a faulty game that can be shown. */
function salvage(record: Record): GameTree | undefined {
  const fault = record.fault();
  if (!fault) return record.tree({ variations: false });
  const ply = fault.plies;
  if (ply === null) return undefined;
  return attempt(() => record.tree({ ply })) ?? new GameTree(record.game(ply));
}

function readGame(shelf: Shelf, catalog: Catalog, name: string, number: number): Opened {
  const [record, count] = [shelf.records[number - 1], Math.max(shelf.records.length, 1)];
  const problems = [...(shelf.warnings[number - 1] ?? []), shelf.problem];
  let tree: GameTree | undefined;
  if (record) {
    tree = collecting(problems, () => record.tree());
  } else if (number !== 1 || shelf.records.length > 0) {
    problems.push(`there is no game ${number}: the last is game ${count}`);
  } else if (!shelf.problem) {
    const fen = isFen(shelf.text) ? shelf.text.trim() : undefined;
    tree = collecting(problems, () => new GameTree(new Game(fen, { variant: catalog.get(name) })));
  }
  const isSound = tree !== undefined;
  tree ??= record && attempt(() => salvage(record));
  const variant = tree?.position().variant;
  return { record, tree, variant, isSound, problems: [...new Set(problems)].filter(Boolean) };
}

const openGame = remembering(readGame);

export function open(place: Place): Opened {
  return openGame(shelfOf(place), catalogOf(place.ini).catalog, place.variant, Number(place.game));
}

/** As `open`, with a tree of its own, which may be changed. */
export function openCopy(place: Place): Opened {
  return readGame(shelfOf(place), catalogOf(place.ini).catalog, place.variant, Number(place.game));
}

/** The value of a tag, whose name may be in any case. `?` is no value. */
export function tag(record: Record | undefined, name: string): string {
  const found = Object.entries(record?.headers ?? {}).find((it) => it[0].toLowerCase() === name);
  return found && found[1] !== "?" ? found[1] : "";
}
