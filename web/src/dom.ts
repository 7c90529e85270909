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

/** A button with `text`. */
export function button(text: string, action: () => void): HTMLButtonElement {
  const made = Object.assign(document.createElement("button"), { textContent: text });
  made.addEventListener("click", action);
  return made;
}

export function span(text: string, className: string): HTMLSpanElement {
  return Object.assign(document.createElement("span"), { textContent: text, className });
}

/** Fills the element `id` anew only if `content` has changed, so that it keeps focus and scroll. */
export function setChildren<T>(id: string, content: T, make: (content: T) => Node[]): void {
  const key = JSON.stringify(content);
  if (shown.get(id) === key) return;
  shown.set(id, key);
  element(id).replaceChildren(...make(content));
}

/** Marks the child `index` of the list `id` as the current one, and scrolls the list to it. */
export function setCurrent(id: string, index: number): void {
  const list = element(id);
  const [before, current] = [list.querySelector("[aria-current]"), list.children[index]];
  if (current === before) return;
  before?.removeAttribute("aria-current");
  if (!(current instanceof HTMLElement)) return;
  current.ariaCurrent = "true";
  const offset = current.offsetTop - list.scrollTop;
  if (offset < 0 || offset + current.offsetHeight > list.clientHeight) {
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }
}

export function download(name: string, type: string, content: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The hint for a mouse and keys, or the one for fingers. `style.css` draws the same line. */
export function hint(forMouse: string, forTouch: string): string {
  return matchMedia("(pointer: coarse)").matches ? forTouch : forMouse;
}

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
