/** The list of games, and the score sheet of one. */

import { button, element, setChildren, setCurrent, setText, span } from "../dom";
import type { State } from "../link";
import type { ListedGame, Review, Scene, Word } from "../protocol";

type Go = (changes: Partial<State>) => void;

export function showGames(review: Review, chosen: number, go: Go): void {
  const { games, listed, listedFrom, found } = review;
  const row = ({ number, players, result, fault }: ListedGame): HTMLElement => {
    const made = button("", () => go({ game: String(number) }));
    made.append(span(`${number}. ${players}`, "players"), " ", span(result, "result"));
    if (fault) made.append(" ", span(fault, "fault"));
    return made;
  };
  element("games").hidden = games < 2 && chosen === 1;
  setText("game-label", `Game, of ${games}`);
  const end = listedFrom + listed.length;
  setText("found", found > 0 ? `${listedFrom + 1} to ${end} of ${found}` : "No game fits.");
  element("pages").hidden = found > 0 && found === listed.length;
  element<HTMLButtonElement>("earlier-games").disabled = listedFrom === 0;
  element<HTMLButtonElement>("later-games").disabled = end >= found;
  setChildren("game-list", listed, (all) => all.map(row));
  setCurrent(
    "game-list",
    listed.findIndex((game) => game.number === chosen),
  );
}

export function showScore(scene: Scene | null, go: Go): void {
  const word = ({ kind, text, isInVariation, line, ply }: Word): HTMLElement => {
    const className = isInVariation ? `${kind} variation` : kind;
    if (kind !== "move") return span(text, className);
    // The buttons above the sheet, and Page Up and Page Down, serve the keyboard along a line.
    const tabIndex = line?.split(";").at(-1)?.startsWith(`${ply}:`) ? 0 : -1;
    return Object.assign(
      button(text, () => go({ line, ply: String(ply) })),
      { className, tabIndex },
    );
  };
  setChildren("moves", scene?.words ?? [], (words) => words.map(word));
  setCurrent("moves", scene?.current ?? -1);
}
