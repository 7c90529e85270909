import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";

test("all files together are under 700 KB with gzip", () => {
  const entries = readdirSync(join(import.meta.dirname, "../dist"), {
    recursive: true,
    withFileTypes: true,
  });
  const files = entries.filter((entry) => entry.isFile());
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  const total = sizes.reduce((sum, size) => sum + size, 0);
  console.log(`The page takes ${total} bytes with gzip.`);
  expect(files.some((file) => file.name.endsWith(".wasm"))).toBe(true);
  expect(total).toBeLessThan(700_000);
});
