/** The menu of earlier work. */

import type { Archive } from "../archive";
import { element, setChildren } from "../dom";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });

export async function showEarlier(archive: Archive): Promise<void> {
  const others = (await archive.list()).filter(([entry]) => entry !== archive.entry);
  element("earlier-work").hidden = others.length === 0;
  setChildren("earlier", others, () => [
    new Option("Bring back…", ""),
    ...others.map(
      ([entry, { title, time }]) => new Option(`${title} (${WHEN.format(time)})`, entry),
    ),
  ]);
}
