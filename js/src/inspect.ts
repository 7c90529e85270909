/** The name of the method by which an object tells `console.log` in Node what to show of it. */
export const INSPECT: unique symbol = Symbol.for("nodejs.util.inspect.custom");
