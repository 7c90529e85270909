/** Small helpers for the document. Text only ever enters it as text. */

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.querySelector<T>(`#${id}`)!;
}

export function all<T extends HTMLElement = HTMLElement>(selector: string): T[] {
  return [...document.querySelectorAll<T>(selector)];
}

/** Leaves unchanged text alone, so that a screen reader does not repeat it. */
export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Shows `text` as the problem of the fields that the element `id` describes. */
export function setProblem(id: string, text: string): void {
  setText(id, text);
  for (const field of all(`[aria-describedby="${id}"]`)) field.ariaInvalid = String(text !== "");
}

export function onClick(id: string, action: () => void): void {
  element(id).addEventListener("click", action);
}

const shown = new Map<string, string>();

/** Shows a picture that the library drew, or none for empty text. */
export function setSvg(id: string, svg: string): void {
  if (shown.get(id) === svg) return;
  shown.set(id, svg);
  const nodes = svg ? [new DOMParser().parseFromString(svg, "image/svg+xml").documentElement] : [];
  element(id).replaceChildren(...nodes);
}
