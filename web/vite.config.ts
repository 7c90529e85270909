import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vite";

function read(...path: string[]): string {
  return readFileSync(join(...path), "utf8");
}

/** The licence of each npm package that the one in `folder` needs at run time, and of theirs. */
function licencesOfDependencies(folder: string): string[] {
  const { dependencies = {} } = JSON.parse(read(folder, "package.json"));
  return Object.keys(dependencies).flatMap((name) => {
    const home = join(folder, "node_modules", name);
    // Ours has a folder of licences, with those of the crates in its WebAssembly.
    const place = name === "destrier" ? join(home, "licences") : home;
    const files = readdirSync(place).filter((file) => place !== home || /^licen[cs]e/i.test(file));
    if (files.length === 0) throw new Error(`${name} has no licence file`);
    const texts = files.map((file) => `===== ${name}: ${file} =====\n\n${read(place, file)}`);
    return [...texts, ...licencesOfDependencies(home)];
  });
}

export default defineConfig({
  // Relative addresses, so that the files work from any folder of a site.
  base: "./",
  // Each half of the package is one chunk of nearly a megabyte, which holds its WebAssembly.
  build: { chunkSizeWarningLimit: 1200 },
  server: { fs: { allow: [".", "../js"] } },
  worker: { format: "es" },
  plugins: [
    {
      name: "licences",
      generateBundle() {
        const source = licencesOfDependencies(import.meta.dirname).join("\n\n");
        // The byte-order mark tells a browser the encoding, which a static host may not.
        this.emitFile({ type: "asset", fileName: "licences.txt", source: `\ufeff${source}` });
      },
    },
  ],
});
