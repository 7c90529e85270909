import assert from "node:assert/strict";
import { DestrierError, onWarning } from "destrier";

export function refuses(work, kind, message = /./) {
  assert.throws(work, (error) => {
    assert.ok(error instanceof DestrierError, error);
    assert.equal(error.kind, kind, error.message);
    assert.match(error.message, message);
    return true;
  });
}

export function warningsOf(work) {
  const warnings = [];
  const before = onWarning((message) => warnings.push(message));
  try {
    work();
  } finally {
    onWarning(before);
  }
  return warnings;
}

/** A function that gives the same numbers below its argument on each run. */
export function seeded(seed) {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}
