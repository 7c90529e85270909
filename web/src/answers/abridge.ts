/** What a link holds of long texts. */

import { definitionOf, sections } from "../ini";
import { LONG_TEXT, LONGEST_LINKED, type State } from "../link";
import { remembering } from "./common";
import type { Opened, Shelf } from "./shelf";

/** A tag, which may hold the marks of a comment, or else a comment. */
const TAG_OR_COMMENT = /(\[\s*\w+\s*"(?:\\.|[^"\\\n])*"\s*\])|\s*\{[^}]*\}|;.*/g;

export const abridge = remembering((shelf: Shelf, opened: Opened, ini: string, name: string) => {
  const [link, omits] = [{} as Partial<State>, [] as string[]];
  if (shelf.text.length > LONG_TEXT) {
    // The game stays as it was written, so that any fault of it is in the link too.
    const whole = opened.record?.text.trim() ?? shelf.text;
    const text = whole.length > LONG_TEXT ? whole.replaceAll(TAG_OR_COMMENT, "$1 ") : whole;
    if (opened.record && shelf.records.length > 1) omits.push("games");
    if (text.length > LONGEST_LINKED) omits.push("text");
    else if (text.replaceAll(/\s/g, "") !== whole.replaceAll(/\s/g, "")) omits.push("comments");
    Object.assign(link, { text: text.length > LONGEST_LINKED ? "" : text, game: "1" });
  }
  if (ini.length > LONG_TEXT) {
    link.variant = opened.variant?.name ?? name;
    link.ini = definitionOf(ini, link.variant);
    if (link.ini.length > LONGEST_LINKED) omits.push("ini");
    else if (sections(link.ini).length < sections(ini).length) omits.push("variants");
    if (omits.includes("ini")) link.ini = "";
  }
  return omits.length > 0 ? { ...link, omits: omits.join(";") } : link;
});
