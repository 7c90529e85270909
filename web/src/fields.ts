/** The fields whose name is a key of the state. */

import { all } from "./dom";
import { isKey, isValid, type State } from "./link";

/** A browser takes seconds over a text field with much more in it. */
const LONGEST_SHOWN = 200_000;

const fields = all<HTMLInputElement>("input[name], select[name], textarea[name]");
const placeholders = new Map(fields.map((field) => [field, field.placeholder]));

export function onEdit(action: (edit: Partial<State>) => void): void {
  for (const field of all<HTMLInputElement>("input, textarea")) {
    Object.assign(field, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  }
  for (const field of fields) {
    field.addEventListener("input", () => {
      const value = field.type === "checkbox" ? (field.checked ? "1" : "") : field.value;
      if (isKey(field.name) && isValid(field.name, value)) action({ [field.name]: value });
    });
  }
}

export function showFields(state: State): void {
  for (const field of fields) {
    if (!isKey(field.name)) continue;
    const value = state[field.name];
    if (field.type === "radio") field.checked = field.value === value;
    else if (field.type === "checkbox") field.checked = value !== "";
    else showText(field, value);
  }
  // A part with `data-mode="explore"` shows only in that state, and likewise for these other keys.
  for (const key of ["mode", "question"] as const) {
    for (const part of all(`[data-${key}]`)) {
      part.hidden = !part.dataset[key]!.split(" ").includes(state[key]);
    }
  }
}

function showText(field: HTMLInputElement, text: string): void {
  const isLong = text.length > LONGEST_SHOWN;
  if (field.value !== (isLong ? "" : text)) field.value = isLong ? "" : text;
  if (field.type !== "textarea") return;
  const tooLong = `${text.length.toLocaleString("en")} characters, too many to show here.`;
  field.placeholder = isLong ? `${tooLong} What you type replaces them.` : placeholders.get(field)!;
}
