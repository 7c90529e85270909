/**
 * The page's state, and its form in the address.
 *
 * Links must open in every later release. So the keys of version 1, their meanings and the defaults
 * below never change: a new key needs a default that keeps the old behaviour, and anything else
 * needs a new version beside this one.
 */

const VERSION = "1";

/** The keys that each mode puts in its links, with their defaults. */
const LINKED = {
  explore: {
    question: "route",
    piece: "knight",
    board: "8x8",
    wrap: "neither",
    from: "g2",
    to: "",
    via: "",
    blocked: "",
    closed: "",
    length: "4",
    center: "",
    span: "17",
    view: "",
  },
  position: {
    variant: "chess",
    game: "1",
    line: "",
    ply: "",
    origin: "",
    target: "",
    show: "moves",
    control: "",
    flip: "",
    omits: "",
    ini: "",
    text: "",
  },
  drills: { drill: "color", task: "" },
};

/** What is kept through a reload, but is in no link. */
const UNLINKED = {
  explore: { tool: "start" },
  position: {},
  drills: { attempt: "", judged: "", right: "0", tried: "0" },
};

export const MODES = Object.keys(LINKED);

/** No place in a game, which means the end of its main line, and no piece. */
export const NO_PLACE = { line: "", ply: "", origin: "", target: "" };

/**
 * A text longer than `LONG_TEXT` is shortened in a link. If it is then still longer than
 * `LONGEST_LINKED`, it is left out.
 */
export const LONG_TEXT = 4000;
export const LONGEST_LINKED = 60_000;

export const DEFAULTS = {
  mode: "explore",
  ...LINKED.explore,
  ...LINKED.position,
  ...LINKED.drills,
  ...UNLINKED.explore,
  ...UNLINKED.drills,
};

export type State = typeof DEFAULTS;
export type Key = keyof State;

/** What a value must look like, for those that the library does not read. */
const FORMS: Partial<Record<Key, RegExp>> = {
  mode: /^(explore|position|drills)$/,
  question: /^(route|tour|walks|facts)$/,
  wrap: /^(neither|files|ranks|both)$/,
  closed: /^1?$/,
  span: /^\d{1,4}$/,
  view: /^(route)?$/,
  game: /^\d{1,9}$/,
  line: /^[\d:;]*$/,
  ply: /^\d{0,9}$/,
  show: /^(moves|history|safe|routes)$/,
  control: /^1?$/,
  flip: /^1?$/,
  omits: /^((games|comments|text|variants|ini)(;|$))*$/,
  drill: /^(color|knight|queen)$/,
  tool: /^(start|target|visit|block)$/,
  right: /^\d+$/,
  tried: /^\d+$/,
};

export function isKey(key: string): key is Key {
  return Object.hasOwn(DEFAULTS, key);
}

export function isValid(key: Key, value: string): boolean {
  return FORMS[key]?.test(value) ?? true;
}

/** The items of a list, which has semicolons between them. */
export function items(list: string): string[] {
  return list.split(";").filter((item) => item.trim() !== "");
}

function linked(mode: string): Partial<State> {
  return LINKED[mode as keyof typeof LINKED];
}

/** The keys of a mode's work. */
export function keysOf(mode: string): Key[] {
  return Object.keys({ ...linked(mode), ...UNLINKED[mode as keyof typeof UNLINKED] }) as Key[];
}

/** All that a link says of its mode. It leaves the work in the other modes alone. */
export function readLink(fragment: string): {
  changes: Partial<State> & Pick<State, "mode">;
  problem: string;
} {
  const values = new URLSearchParams(fragment.replace(/^#/, ""));
  const given: Partial<State> = {};
  let problem = "This link is damaged, or was made by a newer release of the page.";
  if (values.size === 0 || values.get("v") === VERSION) {
    const skipped = [];
    const own = linked(MODES.find((mode) => mode === values.get("mode")) ?? DEFAULTS.mode);
    const isLinked = (key: Key): boolean => key === "mode" || key in own;
    for (const [key, value] of values) {
      if (isKey(key) && isLinked(key) && isValid(key, value)) given[key] = value;
      else if (key !== "v") skipped.push(`${key}=${value}`.slice(0, 60));
    }
    const list = skipped.slice(0, 5).join(", ");
    problem = list && `Part of this link was not understood: ${list}`;
  }
  const mode = given.mode ?? DEFAULTS.mode;
  const afresh = mode === "drills" ? { attempt: "", judged: "" } : {};
  return { changes: { ...linked(mode), ...afresh, ...given, mode }, problem };
}

export function writeLink(state: State): string {
  const values = new URLSearchParams({ v: VERSION, mode: state.mode });
  for (const key of Object.keys(linked(state.mode)) as Key[]) {
    if (state[key] !== DEFAULTS[key]) values.set(key, state[key]);
  }
  return `#${values.toString().replace(/%2C|%3B|%2F|%3A/g, decodeURIComponent)}`;
}
