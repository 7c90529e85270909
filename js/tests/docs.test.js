import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
const manual = readFileSync("docs/javascript.md", "utf8");

// In the manual's examples, `code; // value` says what the code gives.
for (const [, example] of manual.matchAll(/```js\n(.*?)```/gs)) {
  test(`the manual's example that begins ${example.split("\n")[0]}`, async () => {
    const code = example
      .replace('"destrier"', JSON.stringify(import.meta.resolve("destrier")))
      .replaceAll(/^(.*); \/\/ (.*)$/gm, "assert.deepEqual($1, $2);");
    const source = `import assert from "node:assert/strict";\n${code}`;
    await import(`data:text/javascript,${encodeURIComponent(source)}`);
  });
}
