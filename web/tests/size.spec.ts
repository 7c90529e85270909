import { gzipSync } from "node:zlib";
import { expect, open, test } from "./fixtures";

for (const mode of ["explore", "position", "drills"]) {
  test(`the first load of ${mode} is under 700 KB with gzip`, async ({ page, context }) => {
    const addresses = new Set<string>();
    context.on("request", (request) => addresses.add(request.url().split("#")[0]!));
    await open(page, `#v=1&mode=${mode}`);
    let total = 0;
    for (const address of addresses)
      total += gzipSync(await (await fetch(address)).arrayBuffer()).length;
    console.log(`The first load of ${mode} takes ${total} bytes with gzip.`);
    // The WebAssembly, which the worker fetches, has been counted.
    expect(total).toBeGreaterThan(400_000);
    expect(total).toBeLessThan(700_000);
  });
}

test("the page carries the licences of what it holds", async ({ baseURL }) => {
  const text = await (await fetch(`${baseURL}licences.txt`)).text();
  for (const name of ["colorous", "fzstd", "idb-keyval", "OFL.txt"]) expect(text).toContain(name);
});
