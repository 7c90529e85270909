/** The sections of a variants.ini, as far as the page needs them. The library reads the rules. */

export interface Section {
  name: string;
  parent: string;
  text: string;
}

export function sections(ini: string): Section[] {
  return ini.split(/^(?=[ \t\ufeff]*\[)/m).flatMap((text) => {
    const [, name = "", parent = ""] = /^[\s\ufeff]*\[([^:\]\n]*):?([^\]\n]*)\]/.exec(text) ?? [];
    return name.trim() ? [{ name: name.trim(), parent: parent.trim(), text }] : [];
  });
}

/** Names are the same whatever their case, spaces and hyphens. */
export function isSameName(a: string, b: string): boolean {
  const [first, second] = [a, b].map((name) => name.toLowerCase().replaceAll(/[\s_-]/g, ""));
  return first === second;
}

/** The text of the sections that define the variant `name`. */
export function definitionOf(ini: string, name: string): string {
  const [all, wanted] = [sections(ini), new Set([name])];
  const isWanted = (section: Section): boolean =>
    [...wanted].some((other) => isSameName(section.name, other));
  for (const child of wanted) {
    for (const section of all) if (isSameName(section.name, child)) wanted.add(section.parent);
  }
  return all.flatMap((section) => (isWanted(section) ? [section.text] : [])).join("");
}
