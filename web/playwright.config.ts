import { defineConfig } from "@playwright/test";

const port = Number(process.env.PORT ?? 4719);
const { CHROMIUM, FIREFOX } = process.env;

const chromium = {
  name: "chromium",
  use: { launchOptions: { executablePath: CHROMIUM || undefined } },
};

const firefox = {
  name: "firefox",
  // This channel drives an ordinary Firefox, by WebDriver BiDi. It cannot play a phone.
  // package.json holds Playwright at 1.64, as later ones send a command that Firefox ESR 153 lacks.
  use: {
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: {
      executablePath: FIREFOX,
      downloadsPath: `${import.meta.dirname}/test-results/downloads`,
    },
  },
  testIgnore: /(phone|size)\.spec/,
} as const;

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: { baseURL: `http://127.0.0.1:${port}/`, viewport: { width: 1280, height: 860 } },
  projects: FIREFOX ? [chromium, firefox] : [chromium],
  webServer: { command: `vite preview --host 127.0.0.1 --port ${port} --strictPort`, port },
});
