/** What an edit of one of the two texts means. */

import { isSameName, sections } from "../ini";

/** An edit that takes away more characters than this replaces the work, and does not go on with it. */
const FEW = 20;

/** Of a pasted file with more variants, none is chosen. */
const MOST_NEW_VARIANTS = 20;

export function replacesMuch(before: string, after: string): boolean {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const removed = before.length - start - end;
  return removed > FEW || (removed > 1 && removed === before.length);
}

/** The variant to play after an edit of the variants.ini, if that is no longer `chosen`. */
export function variantAfter(before: string, after: string, chosen: string): string | undefined {
  const [old, now] = [namesIn(before), namesIn(after)];
  const added = now.filter((name) => !old.includes(name));
  if (added.length > 0 && added.length <= MOST_NEW_VARIANTS) return added.at(-1);
  const isChosen = (name: string): boolean => isSameName(name, chosen);
  return old.some(isChosen) && !now.some(isChosen) ? "chess" : undefined;
}

function namesIn(ini: string): string[] {
  return sections(ini).map((section) => section.name);
}
