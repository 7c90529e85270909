/** The content of files. */

import { isIterable, refuse } from "./checks.js";
import { DestrierError, usersErrors } from "./errors.js";

/**
 * What a file holds: its text, its bytes, or its bytes in parts. Bytes may be UTF-8, UTF-16 or
 * Windows-1252.
 */
export type FileContent = string | Uint8Array | ArrayBuffer | Iterable<Uint8Array>;

const EXPECTED = "a file's content is text, bytes, or a list of parts that are bytes";

/** @internal The bytes of a file that is all there, or else nothing. */
export function bytesOf(content: unknown): Uint8Array | undefined {
  if (typeof content === "string") {
    if (/^[^\n[{]{1,260}\.(pgn|ini|txt|map|gz|zst|bz2)$/i.test(content)) {
      const message = "give what the file holds, not its name\nhelp: read it with readFileSync";
      throw new DestrierError("invalid", message);
    }
    // With the mark of UTF-8, no other encoding is guessed.
    return new TextEncoder().encode(content.startsWith("\ufeff") ? content : `\ufeff${content}`);
  }
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (!ArrayBuffer.isView(content)) return undefined;
  return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
}

/** @internal All the bytes of a file, as a copy that no later change reaches. */
export function allBytes(content: unknown): Uint8Array {
  const [source, parts] = [new Source(content), [] as Uint8Array[]];
  for (let part; (part = source.next(Infinity)).length > 0;) parts.push(part.slice());
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
  return bytes;
}

/** @internal A file as WebAssembly reads it. */
export class Source {
  readonly #parts: Iterator<unknown>;
  #rest: Uint8Array = new Uint8Array();
  #fault: { error: unknown } | undefined;

  constructor(content: unknown) {
    const whole = bytesOf(content);
    const parts = whole ? [whole] : content;
    if (!isIterable(parts)) {
      const help = "the readers cannot wait for a stream or a Blob, so await its bytes first";
      throw new DestrierError("invalid", `${EXPECTED}\nhelp: ${help}`);
    }
    this.#parts = parts[Symbol.iterator]();
  }

  /** At most `length` more bytes, and none at the end. */
  next(length: number): Uint8Array {
    while (this.#rest.length === 0) {
      const { done, value } = this.#parts.next();
      if (done) return this.#rest;
      this.#rest = (typeof value !== "string" && bytesOf(value)) || refuse(EXPECTED, value);
    }
    const bytes = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(bytes.length);
    return bytes;
  }

  /** As `next`, but it keeps its fault for `reading`, since an exception must not pass through Rust. */
  read(length: number): Uint8Array | undefined {
    try {
      return this.next(length);
    } catch (error) {
      if (error instanceof Error) usersErrors.add(error);
      this.#fault = { error };
      return undefined;
    }
  }

  /** Lets the maker of the parts close its file. */
  close(): void {
    this.#parts.return?.();
  }

  /** Does work that reads this, and throws the fault of the reading in place of the work's. */
  reading<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw this.#fault ? this.#fault.error : error;
    }
  }
}
