import { items } from "../link";

const PARTS: Record<string, string> = {
  games: "the other games",
  comments: "the comments",
  text: "the game, which is too long",
  variants: "the other variants",
  ini: "the variant's rules, which are too long",
};

/** In words, what the key `omits` says. */
export function omissions(omits: string): string {
  const parts = items(omits).map((part) => PARTS[part]!);
  return parts.length > 0 ? `The link leaves out ${new Intl.ListFormat("en").format(parts)}.` : "";
}
