/**
 * The page's state, and its form in the address.
 *
 * Links must open in every later release. So the keys of version 1, their meanings and the defaults
 * below never change: a new key needs a default that keeps the old behaviour, and anything else
 * needs a new version beside this one.
 */

const VERSION = "1";

const DEFAULTS = {
  mode: "explore",

  piece: "knight",
  board: "8x8",
  from: "g2",
  to: "",
  blocked: "",
  center: "",
  span: "17",

  variant: "chess",
  text: "",
  game: "1",
  ply: "",
  origin: "",
  target: "",
  show: "moves",
  control: "",
  flip: "",

  drill: "color",
  task: "",
};

export type State = typeof DEFAULTS;
export type Key = keyof State;

/** The keys that each mode puts in its links. */
const KEYS: Record<string, Key[]> = {
  explore: ["piece", "board", "from", "to", "blocked", "center", "span"],
  position: ["variant", "game", "ply", "origin", "target", "show", "control", "flip", "text"],
  drills: ["drill", "task"],
};

/** What a value must look like, for those that the library does not read. */
const FORMS: Partial<Record<Key, RegExp>> = {
  mode: /^(explore|position|drills)$/,
  span: /^\d{1,4}$/,
  game: /^\d{1,9}$/,
  ply: /^\d{0,9}$/,
  show: /^(moves|history|safe|routes)$/,
  control: /^1?$/,
  flip: /^1?$/,
  drill: /^(color|knight|queen)$/,
};

export function isKey(key: string): key is Key {
  return Object.hasOwn(DEFAULTS, key);
}

export function isValid(key: Key, value: string): boolean {
  return FORMS[key]?.test(value) ?? true;
}

/** The items of a list of squares. */
export function items(list: string): string[] {
  return list.split(";").filter(Boolean);
}

export function readLink(fragment: string): { state: State; problem: string } {
  const state = { ...DEFAULTS };
  const values = new URLSearchParams(fragment.replace(/^#/, ""));
  if (values.size > 0 && values.get("v") !== VERSION) {
    return { state, problem: "This link is damaged, or was made by a newer release of the page." };
  }
  const skipped = [];
  for (const [key, value] of values) {
    if (isKey(key) && isValid(key, value)) state[key] = value;
    else if (key !== "v") skipped.push(`${key}=${value}`.slice(0, 60));
  }
  const list = skipped.slice(0, 5).join(", ");
  return { state, problem: list && `Part of this link was not understood: ${list}` };
}

export function writeLink(state: State): string {
  const values = new URLSearchParams({ v: VERSION, mode: state.mode });
  for (const key of KEYS[state.mode] ?? []) {
    if (state[key] !== DEFAULTS[key]) values.set(key, state[key]);
  }
  return `#${values.toString().replace(/%2C|%3B|%2F/g, decodeURIComponent)}`;
}
