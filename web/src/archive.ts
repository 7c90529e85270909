/**
 * The latest texts of Position, in IndexedDB, so that nothing which replaces one loses it.
 *
 * While a text is being worked on, its entry is overwritten. What replaces it gets a new entry, and
 * so does each tab. Like `storage.ts`, this must stay readable by every later release.
 */

import { createStore, del, entries, get, set } from "idb-keyval";
import { LONGEST_LINKED, type State } from "./link";

const MOST_ENTRIES = 30;

export type Texts = Pick<State, "text" | "ini" | "variant">;

export interface Label {
  time: number;
  title: string;
  /** A hash of short texts, by which a link that is opened again gets no second entry. */
  digest?: number;
}

// The labels are apart, so that they can be listed without reading megabytes of games.
const TEXTS = createStore("destrier-1-texts", "texts");
const LABELS = createStore("destrier-1-labels", "labels");

export class Archive {
  /** The entry that has the present texts, if any has. */
  entry: string | undefined;
  #mayOverwrite = false;
  #kept: Omit<Texts, "variant"> = { text: "", ini: "" };
  #variant = "";
  /** The write of the present texts. If it fails, so does each `keep` of them. */
  #written: Promise<unknown> | undefined;
  #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Leaves the present entry as it is. If `known` texts follow, they need none until they change. */
  begin(known?: Omit<Texts, "variant">): void {
    this.#mayOverwrite = false;
    if (!known || (known.text === this.#kept.text && known.ini === this.#kept.ini)) return;
    this.#kept = known;
    this.entry = this.#written = undefined;
    this.#onChange();
  }

  async keep({ text, ini, variant }: Texts): Promise<void> {
    const isSameText = text === this.#kept.text && ini === this.#kept.ini;
    // Another variant alone is no new work, but the text's own entry must come back in it.
    if (isSameText && (variant === this.#variant || !this.#mayOverwrite)) {
      await this.#written;
      return;
    }
    this.#variant = variant;
    if (!text.trim() && !ini.trim()) return this.begin({ text, ini });
    const isNew = !this.#mayOverwrite;
    if (isNew) this.entry = `${Date.now()} ${Math.random()}`;
    this.#mayOverwrite = true;
    this.#kept = { text, ini };
    const title = [titleOf(text), ini.trim() && "your variants"].filter(Boolean).join(", with ");
    const label: Label = { time: Date.now(), title, digest: digestOf(text, ini) };
    const entry = this.entry!;
    this.#written = Promise.all([
      set(entry, { text, ini, variant }, TEXTS),
      set(entry, label, LABELS),
    ]);
    await this.#written;
    if (isNew) await this.#prune(label);
  }

  /**
   * Drops the earlier copies of a new entry, and the oldest entries if there are too many. Other texts
   * may have come while it was written, so only its time tells it from its copies.
   */
  async #prune(latest: Label): Promise<void> {
    const others = (await this.list()).filter(([entry]) => entry !== this.entry);
    const twins = others.filter(
      ([, { digest, time }]) =>
        digest !== undefined && digest === latest.digest && time < latest.time,
    );
    const rest = others.filter((other) => !twins.includes(other));
    for (const [old] of [...twins, ...rest.slice(MOST_ENTRIES)]) {
      await Promise.all([del(old, TEXTS), del(old, LABELS)]);
    }
    this.#onChange();
  }

  /** The texts of an entry, which then count as the present ones. */
  async recall(entry: string): Promise<Texts | undefined> {
    const texts = await get<Texts>(entry, TEXTS).catch(() => undefined);
    if (!texts) return undefined;
    this.begin(texts);
    this.entry = entry;
    this.#onChange();
    return texts;
  }

  /** The entries, latest first. */
  async list(): Promise<[entry: string, Label][]> {
    const all = await entries<string, Label>(LABELS).catch(() => []);
    return all.toSorted((a, b) => b[1].time - a[1].time);
  }
}

function digestOf(text: string, ini: string): number | undefined {
  if (text.length + ini.length > 2 * LONGEST_LINKED) return undefined;
  // The modulus is a prime below 2^45, so that no product passes 2^53.
  let hash = 0;
  for (const letter of `${text}\0${ini}`)
    hash = (hash * 251 + letter.charCodeAt(0)) % 35_184_372_088_777;
  return hash;
}

/** The first players, or else the first moves, and how many games follow. */
function titleOf(text: string): string {
  const start = text.slice(0, 2000);
  const players = [...start.matchAll(/^\[(?:White|Black) "([^"?]+)"/gm)].map((found) => found[1]);
  const moves = start.replaceAll(/^\[.*\]$/gm, "").trim();
  const games = text.match(/^\[Event /gm)?.length ?? 0;
  const title = (players.slice(0, 2).join(" – ") || moves).replaceAll(/\s+/g, " ").slice(0, 40);
  return games > 1 ? `${games} games: ${title}` : title;
}
