/** What the answers of all modes need. */

import { DestrierError, type Picture as Diagram } from "destrier";
import type { Picture, Square } from "../protocol";

export const MEND_THE_FIELD = "Mend the field that is marked below";

export function pictureOf(diagram: Diagram, lettered: boolean, flipped = false): Picture {
  const [[left, bottom], [right, top]] = diagram.window;
  return {
    svg: (flipped ? diagram.flipped() : diagram).svg(),
    left: flipped ? right : left,
    top: flipped ? bottom : top,
    files: Number(right - left + 1n),
    ranks: Number(top - bottom + 1n),
    flipped,
    lettered,
  };
}

/** What `work` gives, or else nothing, and `note` is told why. */
export function attempt<T>(
  work: () => T,
  note: (problem: string) => void = () => {},
): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof DestrierError)) throw error;
    note(error.message);
    return undefined;
  }
}

/** Keeps the last result of `make`, which most questions share with the one before. */
export function remembering<Key extends unknown[], T>(
  make: (...key: Key) => T,
): (...key: Key) => T {
  let last: { key: Key; get: () => T } | undefined;
  return (...key) => {
    if (!last?.key.every((part, index) => part === key[index])) {
      try {
        const value = make(...key);
        last = { key, get: () => value };
      } catch (error) {
        last = { key, get: () => raise(error) };
      }
    }
    return last.get();
  };
}

function raise(error: unknown): never {
  throw error;
}

/** A number with its noun: "1 move", "2 moves". The end of a huge one is left out. */
export function counted(count: number | bigint, noun: string): string {
  const digits = String(count);
  if (digits.length > 100) return `${digits.slice(0, 20)}… ${noun}s (${digits.length} digits)`;
  return `${digits} ${noun}${digits === "1" ? "" : "s"}`;
}

/** A route in words. The middle of a long one is left out. */
export function routeText(route: Square[]): string {
  return (route.length <= 64 ? route : [...route.slice(0, 20), "…", ...route.slice(-5)]).join(
    " → ",
  );
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
