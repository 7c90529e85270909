/** The plies of many games as the columns of a table. */

import * as check from "../checks.js";
import { DestrierError, warn } from "../errors.js";
import { Record } from "./pgn.js";

/** Each column has a cell for each ply. */
export interface PlyColumns {
  game: number[];
  ply: number[];
  san: string[];
  uci: string[];
  /** After the move. */
  fen: string[];
  /** In seconds. */
  clock: (number | null)[];
  /** In pawns, for White. */
  eval: (number | null)[];
  mate: (number | null)[];
  nags: number[][];
  comment: (string | null)[];
}

/** In the order of the cells that `Record::rows` writes, which follow the game's number. */
const COLUMNS = "game ply san uci fen clock eval mate nags comment".split(" ");

/** The main lines of `records` as a table. A game that cannot be played gives a warning, and no rows. */
export function plyColumns<Name extends keyof PlyColumns = keyof PlyColumns>(
  records: Iterable<Record>,
  columns?: readonly Name[],
): Pick<PlyColumns, Name> {
  const table = check.list(columns ?? COLUMNS, "the columns").map((name) => {
    const index = COLUMNS.indexOf(name as string);
    if (index < 0) check.refuse(`a column is one of ${COLUMNS.join(", ")}`, name);
    return { name, index, cells: [] as unknown[] };
  });
  const expected = "give the records of a file, as in plyColumns(readPgn(text))";
  for (const record of check.isIterable(records) ? records : check.refuse(expected, records)) {
    if (!(record instanceof Record)) check.refuse(expected, record);
    for (const row of rowsOf(record)) {
      for (const { index, cells } of table) cells.push(index > 0 ? row[index - 1] : record.number);
    }
  }
  return Object.fromEntries(table.map(({ name, cells }) => [name, cells]));
}

function rowsOf(record: Record): unknown[][] {
  try {
    return record.handle.json((it) => it.rows());
  } catch (error) {
    if (!(error instanceof DestrierError)) throw error;
    warn(`${error.message.split("\n")[0]}; the game is left out`);
    return [];
  }
}
