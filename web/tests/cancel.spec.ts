import type { Page } from "@playwright/test";
import type { Reply, Request } from "../src/protocol";
import { choose, click, expect, open, press, settled, test } from "./fixtures";

declare global {
  interface Window {
    /** The kind of question whose next answer is held back. */
    stall?: Request["kind"];
  }
}

// Real heavy work may end before a test has pressed Cancel, on a machine that is fast enough. So the
// worker here does its work and says that it has started, but its answer can be held back for ever.
test.beforeEach(async ({ page }) => {
  await page.addInitScript(() => {
    const stalled = new Set<Worker>();
    window.Worker = class extends Worker {
      constructor(...how: ConstructorParameters<typeof Worker>) {
        super(...how);
        this.addEventListener("message", (event: MessageEvent<Reply>) => {
          if (stalled.has(this) && event.data !== "started") event.stopImmediatePropagation();
        });
      }

      postMessage(request: Request) {
        if (window.stall === request.kind) {
          delete window.stall;
          stalled.add(this);
        }
        super.postMessage(request);
      }

      terminate() {
        document.body.dataset.ended = "true";
        super.terminate();
      }
    };
  });
  await open(page, "#v=1&to=h8");
  await expect(page.locator("#count")).not.toBeEmpty();
  await choose(page, "Block");
  await settled(page);
});

/** Blocks a square, and waits until the question of this kind that follows counts as heavy. */
async function stall(page: Page, kind: Request["kind"]) {
  await page.evaluate((name) => void (window.stall = name), kind);
  await click(page, "d4");
  await expect(page.locator("#busy")).toBeVisible();
  await expect(page.locator("body")).not.toHaveAttribute("data-ended");
}

async function expectEnded(page: Page) {
  await expect(page.locator("body")).toHaveAttribute("data-ended");
  await expect(page.locator("#busy")).toBeHidden();
}

test("a cancelled search clears the answer and marks the picture, and the page goes on", async ({
  page,
}) => {
  await stall(page, "explore");
  await press(page, "Cancel");
  await expectEnded(page);
  await expect(page.locator("#count")).toHaveText("The work was cancelled.");
  await expect(page.locator("#distance")).toHaveText("No answer");
  await expect(page.locator("#route")).toBeEmpty();
  await expect(page.locator("#picture")).toHaveCSS("opacity", "0.3");
  await expect(page.getByRole("button", { name: "Clear blocks" })).toBeVisible();
  await choose(page, "Drills");
  await expect(page.locator("#prompt")).toContainText("light or dark");
});

test("a cancelled count leaves the route", async ({ page }) => {
  await stall(page, "count");
  await press(page, "Cancel");
  await expectEnded(page);
  await expect(page.locator("#count")).toHaveText("The work was cancelled.");
  await expect(page.locator("#distance")).toHaveText("g2 to h8: 3 moves");
  await expect(page.locator("#route")).toHaveText(/^g2 → .* → h8$/);
  await expect(page.locator("#picture")).toHaveCSS("opacity", "1");
});

test("the first question can be cancelled, before there is a picture", async ({ page }) => {
  await page.addInitScript(() => void (window.stall = "explore"));
  await page.reload();
  await press(page, "Cancel");
  await expectEnded(page);
  await expect(page.locator("#distance")).toHaveText("No answer");
  await page.getByLabel("To", { exact: true }).fill("h4");
  await expect(page.locator("#distance")).toHaveText("g2 to h4: 1 move");
});

test("a new question replaces heavy work", async ({ page }) => {
  await stall(page, "explore");
  await page.getByLabel("To", { exact: true }).fill("h4");
  await expectEnded(page);
  await expect(page.locator("#distance")).toHaveText("g2 to h4: 1 move");
});
