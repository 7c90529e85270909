/** Checks of arguments. WebAssembly would take any value for text or a number, and misread it. */

import { DestrierError } from "./errors.js";

export function refuse(expected: string, given: unknown): never {
  throw new DestrierError("invalid", `${expected}, not ${shown(given)}`);
}

function shown(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value) && value.length <= 3 && depth < 2) {
    return `[${value.map((item) => shown(item, depth + 1)).join(", ")}]`;
  }
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value).slice(0, 40);
}

export function text(value: unknown, what: string): string {
  return typeof value === "string" ? value : refuse(`${what} is text`, value);
}

export function side(value: unknown): string {
  return typeof value === "string" ? value : refuse('a side is "white" or "black"', value);
}

export function flag(value: unknown, name: string, unset = false): boolean {
  const given = value ?? unset;
  return typeof given === "boolean" ? given : refuse(`${name} is true or false`, value);
}

/** A whole number of either sign. */
export function integer(value: unknown, what: string): bigint {
  if (typeof value === "bigint") return value;
  if (Number.isSafeInteger(value)) return BigInt(value as number);
  const isLarge = Number.isInteger(value);
  return refuse(`${what} is a ${isLarge ? "bigint from 2^53 on" : "whole number"}`, value);
}

/** A whole number that is not negative, and has at most so many `bits`. */
export function big(value: unknown, what: string, bits: number): bigint {
  const number = integer(value, what);
  if (number < 0n) refuse(`${what} is 0 or more`, value);
  if (number >> BigInt(bits) > 0n) throw new DestrierError("limit", `${what} is too large`);
  return number;
}

export function whole(value: unknown, what: string, bits = 32): number {
  return Number(big(value, what, bits));
}

/** `check` for a value that may be left out. */
export function optional<T>(value: unknown, check: (value: unknown) => T): T | undefined {
  return value === undefined || value === null ? undefined : check(value);
}

/** The most items that are taken from an iterable, which may have no end. */
const MAX_ITEMS = 1 << 23;

export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

export function list(value: unknown, what: string): unknown[] {
  if (!isIterable(value)) refuse(`${what} are a list`, value);
  const items = [];
  for (const item of value) {
    if (items.push(item) <= MAX_ITEMS) continue;
    throw new DestrierError("limit", `${what} are past the limit of 2^23 items`);
  }
  return items;
}

/** Whether it was written as `{ … }`. */
export function isPlain(value: unknown): value is { [name: string]: unknown } {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  // That of another realm, such as a frame, is not our `Object.prototype`.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Refuses a misspelt option, which would otherwise be ignored. */
export function options<T extends object>(given: T | undefined, ...names: (keyof T)[]): Partial<T> {
  if (given === undefined || given === null) return {};
  if (!isPlain(given)) refuse(`the options are an object such as { ${String(names[0])} }`, given);
  for (const name in given) {
    if (names.includes(name as keyof T)) continue;
    const message = `there is no option ${shown(name)}\nhelp: they are ${names.join(", ")}`;
    throw new DestrierError("unknown-name", message);
  }
  return given;
}

/** Refuses options where the function of the same name takes them, but the method does not. */
export function noOptions(extra: unknown): void {
  if (!isPlain(extra)) return;
  const help = 'the piece and the board come first, as in new Navigator("king", { size, blocked })';
  throw new DestrierError("invalid", `this takes no options\nhelp: ${help}`);
}

/** An argument that may be left out, and the options after it, which then stand in its place. */
export function shifted<A, O extends object>(
  argument: A | O | null | undefined,
  after: O | undefined,
): [A | undefined, O | undefined] {
  if (isPlain(argument) && after === undefined) return [undefined, argument as O];
  return [(argument ?? undefined) as A | undefined, after];
}
