import { readFile } from "node:fs/promises";
import {
  at,
  cell,
  choose,
  click,
  expect,
  hover,
  open,
  screenshot,
  settled,
  test,
} from "./fixtures";

test("a click sets the start, and pointing gives the route and the count", async ({ page }) => {
  await open(page);
  await click(page, "h1");
  await hover(page, "a8");
  await expect(page.locator("#distance")).toHaveText("h1 to a8: 6 moves");
  await expect(page.locator("#route")).toHaveText(/^h1( → \w\d){5} → a8$/);
  await expect(page.locator("#count")).toHaveText("108 shortest routes");
  await screenshot(page, "explore");
});

test("a piece is chosen or typed, and a fault in Betza shows at once", async ({ page }) => {
  await open(page, "#v=1&from=a1&to=h8");
  await page.locator("#named-piece").selectOption("bishop");
  await expect(page.locator("#distance")).toHaveText("a1 to h8: 1 move");
  const field = page.getByLabel("Name or Betza");
  await field.fill("");
  await field.pressSequentially("BxN");
  await expect(page.locator("#piece-problem")).toContainText("BxN\n   ^", { useInnerText: true });
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await screenshot(page, "explore-fault");
  await field.fill("WfF");
  await expect(page.locator("#piece-problem")).toBeHidden();
  await expect(page.locator("#named-piece")).toHaveValue("gold-general");
  await expect(page.locator("#distance")).toHaveText("a1 to h8: 7 moves");
  await page.locator("summary").click();
  await expect(page.locator("#pattern > svg")).toBeVisible();
  await screenshot(page, "explore-pattern");
});

test("a drag paints blocked squares, and a second one erases", async ({ page }) => {
  await open(page, "#v=1&piece=rook&from=a1&to=a8");
  await choose(page, "Block");
  const corner = await at(page, "h1");
  await hover(page, "a4");
  await page.mouse.down();
  await page.mouse.move(...(await at(page, "h4")));
  await page.mouse.up();
  await expect(page.locator("#distance")).toHaveText("a1 to a8: unreachable");
  expect(await at(page, "h1")).toEqual(corner.map((length) => expect.closeTo(length, 0)));
  await click(page, "e4");
  await expect(page.locator("#route")).toHaveText("a1 → e1 → e8 → a8");
  await expect(page).toHaveURL(/blocked=1,4;2,4;3,4;4,4;6,4;7,4;8,4$/);
  await screenshot(page, "explore-blocked");
  await page.getByRole("button", { name: "Clear blocks" }).click();
  await expect(page.locator("#distance")).toHaveText("a1 to a8: 1 move");
});

test("the infinite board pans and zooms", async ({ page }) => {
  await open(page, "#v=1&from=0,0");
  await page.getByRole("button", { name: "Infinite" }).click();
  await page.mouse.move(...(await cell(page, 12, 8, 17)));
  await expect(page.locator("#distance")).toHaveText("0,0 to 4,0: 2 moves");
  await page.mouse.down();
  await page.mouse.move(...(await cell(page, 9, 10, 17)), { steps: 3 });
  await page.mouse.up();
  await expect(page).toHaveURL(/from=0,0&center=3,2$/);
  await page.mouse.wheel(0, 120);
  await expect(page).toHaveURL(/span=25/);
  await page.mouse.move(...(await cell(page, 22, 2, 25)));
  await expect(page.locator("#distance")).toHaveText("0,0 to 13,12: 9 moves");
  await screenshot(page, "explore-infinite");
  for (let i = 0; i < 5; i++) await page.getByRole("button", { name: "Zoom out" }).click();
  await expect(page.locator("#picture image")).toBeAttached();
  await screenshot(page, "explore-far");
});

test("coordinates past 2^53 stay exact", async ({ page }) => {
  await open(page, "#v=1&board=infinite&from=0,0&center=1000000000000000000,1000000000000000000");
  await page.mouse.move(...(await cell(page, 16, 0, 17)));
  await expect(page.locator("#distance")).toHaveText(
    "0,0 to 1000000000000000000,1000000000000000000: 666666666666666668 moves",
  );
  await expect(page.locator("#count")).toContainText("limit");
  await screenshot(page, "explore-huge");
});

test("a bad board or square is explained", async ({ page }) => {
  await open(page, "#v=1&board=3x3");
  await expect(page.locator("#square-problem")).toContainText("off the 3x3 board");
  await page.locator('[name="board"]').fill("8y8");
  await expect(page.locator("#board-problem")).toContainText("not a board");
});

test("the keyboard points, clicks and keeps a target", async ({ page }) => {
  await open(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(page.locator("#board")).toBeFocused();
  for (const key of [
    "ArrowLeft",
    "Enter",
    "ArrowUp",
    "ArrowUp",
    "ArrowRight",
    "Shift+Enter",
    "Tab",
  ]) {
    await page.keyboard.press(key);
  }
  await expect(page.locator("#route")).toHaveText("d4 → e6");
  await expect(page).toHaveURL(/from=4,4&to=5,6/);
});

test("the picture downloads as SVG", async ({ page }) => {
  await open(page, "#v=1&to=a8");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download SVG" }).click();
  expect((await download).suggestedFilename()).toBe("destrier-explore.svg");
  const svg = await readFile(await (await download).path(), "utf8");
  expect(svg).toMatch(/^<svg xmlns=.*<title>Distances of the knight from g2<\/title>.*<\/svg>\n$/s);
});

const HEAVY = "#v=1&piece=queen&board=12000x12000&from=1,1&to=11999,11000&blocked=2,2";

test("heavy work can be cancelled, and the page goes on", async ({ page }) => {
  await page.goto(`./${HEAVY}`);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator("#count")).toHaveText("The work was cancelled.");
  await expect(page.locator("#busy")).toBeHidden();
  await choose(page, "Drills");
  await expect(page.locator("#prompt")).toContainText("light or dark");
});

test("a new question replaces heavy work", async ({ page }) => {
  await page.goto(`./${HEAVY}`);
  await expect(page.locator("#busy")).toBeVisible();
  await page.getByRole("button", { name: "8×8" }).click();
  await page.getByLabel("To", { exact: true }).fill("h1");
  await settled(page);
  await expect(page.locator("#distance")).toHaveText("a1 to h1: 1 move");
});
