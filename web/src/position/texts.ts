/** What an edit of one of the two texts means. */

import { isSameName, sections } from "../ini";

/** An edit that takes away more characters than this is no mere correction. */
const FEW = 20;

/** Of a pasted file with more variants, none is chosen. */
const MOST_NEW_VARIANTS = 20;

/** Whether an edit only types on, pastes over a small part, or replaces the work. */
export function kindOfEdit(before: string, after: string): "typing" | "pasting" | "replacing" {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const removed = before.length - start - end;
  if (removed > FEW || (removed > 1 && 2 * removed > before.length)) return "replacing";
  return removed > 0 && after.length - start - end > 1 ? "pasting" : "typing";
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
