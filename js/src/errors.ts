/** Errors and warnings. */

/** What kind of thing went wrong. A later release may add kinds. */
export type ErrorKind =
  | "malformed"
  | "unknown-name"
  | "off-board"
  | "illegal-move"
  | "ambiguous-move"
  | "invalid"
  | "unsupported"
  | "limit";

/** Bad input, or a question past a limit. The message has the cause, the place and any way out. */
export class DestrierError extends Error {
  override readonly name: string = "DestrierError";
  readonly kind: ErrorKind;
  /** The line of the file at fault, counted from 1. */
  readonly line: number | null;

  constructor(kind: ErrorKind, message: string, line: number | null = null) {
    super(message);
    this.kind = kind;
    this.line = line;
  }
}

/** @internal An error as WebAssembly writes it. */
export type Failure = Pick<DestrierError, "kind" | "message" | "line">;

/** @internal */
export function errorOf({ kind, message, line }: Failure): DestrierError {
  return new DestrierError(kind, message, line);
}

export type WarningHandler = (message: string) => void;

let handler: WarningHandler = (message) => console.warn(`destrier: ${message}`);

/**
 * Sets what is done about input that was repaired, skipped or is suspect, and returns the handler
 * that was set before. At first, warnings go to `console.warn`.
 */
export function onWarning(next: WarningHandler): WarningHandler {
  if (typeof next !== "function") throw new DestrierError("invalid", "a handler is a function");
  const before = handler;
  handler = next;
  return before;
}

/** @internal */
export function warn(message: string): void {
  handler(message);
}

/** @internal Errors from the user's own code, which must not be taken for WebAssembly's. */
export const usersErrors = new WeakSet<object>();
