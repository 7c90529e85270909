/**
 * Keeps the work of each mode in the browser: for this tab through a reload, and for the next visit.
 *
 * What is stored must open in every later release, so the same rules hold as for the keys of a link.
 */

import type { Archive, Texts } from "./archive";
import { DEFAULTS, isValid, keysOf, MODES, type State } from "./link";

/** Longer texts are only in the archive, which has more room but answers later. */
const LONG = 150_000;

export interface Work {
  state: Partial<State>;
  /** For each mode, the address that stands for its work. */
  links: Record<string, string>;
  /** False if a long text is gone. */
  isWhole: boolean;
}

/** The work of one mode. */
interface Stored {
  state: Partial<State>;
  link?: string;
  /** The entry of the archive that has the texts, if they are long. */
  entry?: string;
}

const NOTHING = '{"state":{}}';

function nameFor(mode: string): string {
  return `destrier-1 ${mode}`;
}

export class Storage {
  #archive: Archive;
  /** For each mode, the core of what this tab last read or wrote. */
  #known = new Map<string, string>();

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  /** The work of this tab, or else that of the last visit. */
  async restore(): Promise<Work> {
    const work: Work = { state: {}, links: {}, isWhole: true };
    for (const mode of MODES) {
      // A browser may forbid storage. Then the address alone holds the work.
      await this.#restoreMode(mode, work).catch(() => {});
    }
    return work;
  }

  /** Keeps the work of the state's mode. It fails if the browser keeps nothing, or has no room. */
  async keep(state: State, link: string | undefined): Promise<void> {
    const stored: Stored = { state: {}, link };
    for (const key of keysOf(state.mode)) stored.state[key] = state[key];
    const archiving = state.mode === "position" ? this.#archive.keep(state) : undefined;
    if (archiving && state.text.length + state.ini.length > LONG) {
      Object.assign(stored, {
        entry: this.#archive.entry,
        state: { ...stored.state, ...NO_TEXTS },
      });
    }
    const [name, text, core] = [nameFor(state.mode), JSON.stringify(stored), coreOf(stored)];
    sessionStorage.setItem(name, text);
    // A tab that only looks at old work must not overwrite what another has done since.
    const isLatest = core === coreOf(JSON.parse(localStorage.getItem(name) ?? NOTHING));
    if (isLatest || core !== this.#known.get(state.mode)) localStorage.setItem(name, text);
    this.#known.set(state.mode, core);
    await archiving;
  }

  async #restoreMode(mode: string, work: Work): Promise<void> {
    const text = sessionStorage.getItem(nameFor(mode)) ?? localStorage.getItem(nameFor(mode));
    const stored: Stored = JSON.parse(text ?? NOTHING);
    const state = { ...stored.state };
    const texts = stored.entry ? await this.#archive.recall(stored.entry) : undefined;
    if (texts) [state.text, state.ini] = [texts.text, texts.ini];
    for (const key of keysOf(mode)) {
      const value = state[key];
      if (typeof value === "string" && isValid(key, value)) work.state[key] = value;
    }
    if (stored.entry && !texts) work.isWhole = false;
    else if (stored.link !== undefined) work.links[mode] = stored.link;
    if (mode === "position" && !texts) this.#archive.begin({ ...NO_TEXTS, ...work.state });
    this.#known.set(mode, coreOf(stored));
  }
}

const NO_TEXTS: Omit<Texts, "variant"> = { text: "", ini: "" };

/** The part of the work that is hard to do again: the texts, and the score. */
function coreOf({ state, entry }: Stored): string {
  const { text, ini, right, tried } = { ...DEFAULTS, ...state };
  return JSON.stringify([text, ini, entry, right, tried]);
}
