/** The part of a large board that is in view: its middle square, and its span of squares. */

import type { Point } from "./board";
import type { Anchor } from "./gestures";
import type { Picture } from "./protocol";

const SPANS = [9, 13, 17, 25, 33, 49, 75, 151, 301];

/** The next level, if there is one. `extent` is the board's longest side. */
export function nextSpan(now: number, direction: "in" | "out", extent: number): number | undefined {
  if (direction === "in") return SPANS.findLast((span) => span < Math.min(now, extent));
  return now < extent ? SPANS.find((span) => span > now) : undefined;
}

export function centerOf({ left, top, files, ranks }: Picture): Point {
  return { file: left + BigInt(files - 1) / 2n, rank: top - BigInt(ranks) / 2n };
}

/** The middle of the view of this span in which the anchor's square keeps its place. */
export function centerAround({ point, fraction }: Anchor, span: number): Point {
  const fromMiddle = (part: number): bigint => BigInt(Math.floor(part * span) - (span - 1) / 2);
  return { file: point.file - fromMiddle(fraction.x), rank: point.rank + fromMiddle(fraction.y) };
}
