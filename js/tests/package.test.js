import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const PROGRAM = `
import { isMainThread, Worker } from "node:worker_threads";
import { distance, Game } from "destrier";

console.log([distance("g2", "a8"), new Game().legalMoves().length].join(" "));
if (isMainThread) new Worker(new URL(import.meta.url));
`;

test("what npm pack makes installs, and runs in Node and in a worker", (context) => {
  const cwd = mkdtempSync(join(tmpdir(), "destrier-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  const run = (program, ...given) => execFileSync(program, given, { cwd, encoding: "utf8" });
  const packed = run("npm", "pack", "--silent", fileURLToPath(new URL("..", import.meta.url)));
  writeFileSync(join(cwd, "package.json"), "{}");
  writeFileSync(join(cwd, "main.mjs"), PROGRAM);
  run("npm", "install", "--no-audit", "--no-fund", `./${packed.trim()}`);
  const notices = join(cwd, "node_modules/destrier/licences/THIRD-PARTY.txt");
  assert.match(readFileSync(notices, "utf8"), /^colorous /m);
  assert.equal(run(process.execPath, "main.mjs"), "4 20\n4 20\n");
});
