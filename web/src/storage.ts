/**
 * Keeps the work of all modes in the browser: for this tab through a reload, and for the next visit.
 *
 * What is stored must open in every later release, so the same rules hold as for the keys of a link.
 */

import { createStore, delMany, get, keys, set } from "idb-keyval";
import { isKey, isValid, type Key, type State } from "./link";

const NAME = "destrier-1";

/** A longer value goes to IndexedDB, which has more room but answers later. */
const LONG = 50_000;

/** How many long values stay there. Each opening of the page writes its own, so tabs never clash. */
const LONG_ONES = 20;

export interface Work {
  state: Partial<State>;
  /** For each mode, the address that stands for its work. */
  links: Record<string, string>;
}

interface Stored extends Work {
  /** The names of the long values in IndexedDB. */
  long: Partial<Record<Key, string>>;
}

const opening = `${Date.now()} ${Math.random()}`;
const written: Partial<Record<Key, { value: string; name: string }>> = {};
const store = createStore(NAME, "texts");

/** The work of this tab, or else that of the last visit. `isWhole` is false if a part is gone. */
export async function restore(): Promise<Work & { isWhole: boolean }> {
  const work = { state: {} as Partial<State>, links: {}, isWhole: true };
  try {
    const text = sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME);
    if (text === null) return work;
    const { state, links, long }: Stored = JSON.parse(text);
    for (const [key, value] of Object.entries(state)) {
      if (isKey(key) && typeof value === "string" && isValid(key, value)) work.state[key] = value;
    }
    for (const [key, name] of Object.entries(long) as [Key, string][]) {
      const value = await get<string>(name, store).catch(() => undefined);
      if (value === undefined) work.isWhole = false;
      else [work.state[key], written[key]] = [value, { value, name }];
    }
    if (work.isWhole) work.links = { ...links };
  } catch {
    // A browser may forbid storage. Then the address alone holds the work.
  }
  return work;
}

/** Fails if the browser keeps nothing, or has no room. */
export async function keep({ state, links }: Work): Promise<void> {
  const [stored, writes] = [{ state: {}, links, long: {} } as Stored, [] as Promise<void>[]];
  for (const [key, value] of Object.entries(state) as [Key, string][]) {
    if (value.length <= LONG) {
      stored.state[key] = value;
      continue;
    }
    if (written[key]?.value !== value) {
      written[key] = { value, name: `${opening} ${key}` };
      writes.push(set(written[key].name, value, store));
    }
    stored.long[key] = written[key].name;
  }
  const text = JSON.stringify(stored);
  sessionStorage.setItem(NAME, text);
  localStorage.setItem(NAME, text);
  if (writes.length === 0) return;
  await Promise.all(writes);
  // The names begin with the time, so the oldest come first.
  const inUse = Object.values(stored.long);
  const old = (await keys<string>(store)).slice(0, -LONG_ONES);
  await delMany(
    old.filter((name) => !inUse.includes(name)),
    store,
  );
}
