import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

const LICENCES = ["../LICENSE-MIT", "../crates/destrier/src/draw/outlines/OFL.txt"];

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
        const texts = LICENCES.map((path) => readFileSync(new URL(path, import.meta.url), "utf8"));
        this.emitFile({ type: "asset", fileName: "licences.txt", source: texts.join("\n\n") });
      },
    },
  ],
});
