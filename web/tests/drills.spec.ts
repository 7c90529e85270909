import { choose, click, expect, open, press, reload, screenshot, settled, test } from "./fixtures";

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
  await settled(page);
  const prompt = await page.locator("#prompt").innerText();
  await page.reload();
  await expect(page.locator("#prompt")).toHaveText(prompt);
});

test("a reload keeps the score and the attempt, and counts nothing twice", async ({ page }) => {
  await open(page, `${DRILLS}&drill=knight&task=g2;h2`);
  await click(page, "e1");
  await reload(page);
  await click(page, "f3", "h2");
  await expect(page.locator("#score")).toHaveText("1 right of 1");
  await reload(page);
  await expect(page.locator("#feedback")).toContainText("Right");
  await expect(page.locator("#score")).toHaveText("1 right of 1");
});

test("Enter on the board shows a cursor first", async ({ page }) => {
  await open(page, `${DRILLS}&drill=knight&task=g3;a8`);
  await page.locator("#board").press("Enter");
  await expect(page.locator("#cursor")).toBeVisible();
  await expect(page.locator("#cursor-name")).toHaveText("g3");
  await expect(page.locator("#feedback")).toHaveText("Click each square in turn.");
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("#feedback")).toContainText("g3 → e4");
});

test("a held Enter gives one answer", async ({ page }) => {
  await open(page, `${DRILLS}&task=d3`);
  await page.getByRole("button", { name: "Light" }).focus();
  for (let count = 0; count < 10; count++) {
    await page.keyboard.down("Enter");
    await settled(page);
  }
  await page.keyboard.up("Enter");
  await expect(page.locator("#score")).toHaveText("1 right of 1");
  await expect(page.locator("#feedback")).toContainText("d3 is light");
});

test("the knight starts out of the queen's reach", async ({ page }) => {
  await open(page, `${DRILLS}&drill=queen`);
  for (let count = 0; count < 30; count++) {
    await press(page, "Next");
    await settled(page);
    const { task } = await page.evaluate(
      () => JSON.parse(sessionStorage["destrier-1 drills"]).state,
    );
    const apart = (at: number) => Math.abs(task.charCodeAt(at) - task.charCodeAt(at + 6));
    expect([0, apart(1)], task).not.toContain(apart(0));
    expect(apart(1), task).not.toBe(0);
  }
});
