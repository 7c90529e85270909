import { choose, click, expect, open, screenshot, test } from "./fixtures";

const DRILLS = "#v=1&mode=drills";

test("the colour drill hides the board until the answer", async ({ page }) => {
  await open(page, `${DRILLS}&task=d3`);
  await expect(page.locator("#flashcard")).toHaveText("d3");
  await expect(page.locator("#board")).toBeHidden();
  await screenshot(page, "drill-color");
  await page.getByRole("button", { name: "Dark" }).click();
  await expect(page.locator("#feedback")).toHaveText("No: d3 is light.");
  await expect(page.locator("#board")).toBeVisible();

  await expect(page.locator("#next")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Light" })).toBeFocused();
  const square = await page.locator("#flashcard").innerText();
  const dark = (square.charCodeAt(0) + Number(square[1])) % 2 === 0;
  await page.getByRole("button", { name: dark ? "Dark" : "Light" }).click();
  await expect(page.locator("#score")).toHaveText("1 right of 2");
});

test("the knight drill takes any shortest route, and forgives a slip", async ({ page }) => {
  await open(page, `${DRILLS}&drill=knight&task=g2;h2`);
  await click(page, "g3");
  await expect(page.locator("#feedback")).toContainText("cannot go from g2 to g3");
  await click(page, "e1", "f3", "h2");
  await expect(page.locator("#feedback")).toHaveText("Right: 3 moves is the fewest.");
});

test("the knight drill shows the answer after a miss", async ({ page }) => {
  await open(page, `${DRILLS}&drill=knight&task=g2;a8`);
  await click(page, "e3", "f1");
  await expect(page.locator("#feedback")).toHaveText(
    /^e3 → f1 is on no shortest route\. It takes 4 moves: g2 → e3 → \w\d → \w\d → a8\.$/,
  );
  await expect(page.locator("#score")).toHaveText("0 right of 1");
});

test("the queen's drill refuses a guarded square", async ({ page }) => {
  await open(page, `${DRILLS}&drill=queen&task=h1;b8;d5`);
  await click(page, "f2", "e4");
  await expect(page.locator("#feedback")).toContainText("The queen guards e4. It takes 7 moves");
  await screenshot(page, "drill-queen");
});

test("a dealt task goes into the link", async ({ page }) => {
  await open(page);
  await choose(page, "Drills");
  await choose(page, "Past the queen");
  await expect(page).toHaveURL(/drill=queen&task=\w\d;\w\d;\w\d$/);
  const prompt = await page.locator("#prompt").innerText();
  await page.reload();
  await expect(page.locator("#prompt")).toHaveText(prompt);
});
