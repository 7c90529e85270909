import { defineConfig } from "@playwright/test";

const port = Number(process.env.PORT ?? 4719);

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1280, height: 860 },
    launchOptions: { executablePath: process.env.CHROMIUM || undefined },
  },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${port} --strictPort`, port },
});
