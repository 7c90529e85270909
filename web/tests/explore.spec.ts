import {
  at,
  cell,
  choose,
  click,
  expect,
  hover,
  open,
  press,
  reload,
  saved,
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
  await page.getByText("How it moves").click();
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
  await expect(page).toHaveURL(/blocked=a4;b4;c4;d4;f4;g4;h4$/);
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
  await settled(page);
  await page.mouse.wheel(0, 120);
  await expect(page).toHaveURL(/span=25/);
  await page.mouse.move(...(await cell(page, 22, 2, 25)));
  await expect(page.locator("#distance")).toHaveText("0,0 to 13,13: 10 moves");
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
  await expect(page).toHaveURL(/from=d4&to=e6/);
});

test("the picture downloads as SVG", async ({ page }) => {
  await open(page, "#v=1&to=a8");
  const { name, text: svg } = await saved(page, "Download SVG");
  expect(name).toBe("destrier-explore.svg");
  expect(svg).toMatch(/^<svg xmlns=.*<title>Distances of the knight from g2<\/title>.*<\/svg>\n$/s);
});

test("a newcomer gets a knight's route in two clicks", async ({ page }) => {
  await open(page);
  await click(page, "h1", "a8");
  await page.mouse.move(0, 0);
  await expect(page.locator("#route")).toHaveText(/^h1( → \w\d){5} → a8$/);
  await click(page, "g2");
  await page.mouse.move(0, 0);
  await expect(page.locator("#distance")).toHaveText("g2 to a8: 4 moves");
});

test("a board that has been zoomed out to its edges zooms in again", async ({ page }) => {
  await open(page, "#v=1&board=30x30");
  for (let count = 0; count < 2; count++) await press(page, "Zoom out");
  await expect(page).toHaveURL(/span=33/);
  await reload(page);
  await press(page, "Zoom in");
  await expect(page).toHaveURL(/span=25/);
  await open(page, "#v=1&board=30x30&span=301");
  await page.locator("#board").press("+");
  await expect(page).toHaveURL(/span=25/);
});

test("an answer that no longer fits the fields is cleared, and its picture marked", async ({
  page,
}) => {
  await open(page, "#v=1&to=a8");
  await page.getByLabel("Name or Betza").fill("knihgt");
  await expect(page.locator("#distance")).toHaveText("Mend the field that is marked below");
  await expect(page.locator("#route")).toBeEmpty();
  await expect(page.locator("#picture title")).toHaveCount(0);
  // Both edits at once, so that the picture for the first comes after the second.
  await page.evaluate(() => {
    for (const [name, value] of Object.entries({ piece: "knight", board: "8y8" })) {
      const field = document.querySelector<HTMLInputElement>(`input[name="${name}"]`)!;
      field.value = value;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  await settled(page);
  await expect(page.locator("#picture title")).toHaveCount(1);
  await expect(page.locator("#picture")).toHaveCSS("opacity", "0.3");
  await expect(page.getByRole("button", { name: "Download SVG" })).toBeDisabled();
});

test("the wheel zooms round the pointer", async ({ page }) => {
  await open(page, "#v=1&board=infinite&from=0,0");
  const [x, y] = await cell(page, 14, 3, 17);
  await page.mouse.move(x, y);
  for (const [turn, span] of [
    [120, 25],
    [120, 33],
    [-120, 25],
  ]) {
    await page.mouse.wheel(0, turn!);
    await expect(page).toHaveURL(new RegExp(`span=${span}`));
    await settled(page);
    await expect(page.locator("#distance")).toHaveText("0,0 to 6,5: 5 moves");
    const box = (await page.locator("#cursor").boundingBox())!;
    expect(Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y)).toBeLessThan(
      box.width,
    );
  }
});

test("a typed target counts while the mouse rests on the board", async ({ page }) => {
  await open(page);
  await hover(page, "c3");
  await expect(page.locator("#distance")).toContainText("g2 to c3");
  await page.getByLabel("To", { exact: true }).fill("a8");
  await expect(page.locator("#distance")).toHaveText("g2 to a8: 4 moves");
  await hover(page, "c4");
  await expect(page.locator("#distance")).toContainText("g2 to c4");
});

test("the route that was pointed at is in the file", async ({ page }) => {
  await open(page, "#v=1&to=c6");
  const expected = await saved(page, "Download SVG");
  await open(page);
  await hover(page, "c6");
  await expect(page.locator("#distance")).toContainText("g2 to c6");
  // By the page's clock the mouse rests there, and then crosses other squares in no time.
  await page.evaluate(() => {
    const later = performance.now() + 1000;
    performance.now = () => later;
  });
  const box = (await page.getByRole("button", { name: "Download SVG" }).boundingBox())!;
  await page.mouse.move(box.x + 5, box.y + 5, { steps: 12 });
  expect((await saved(page, "Download SVG")).text).toBe(expected.text);
});

test("a long route can be seen whole", async ({ page }) => {
  await open(page, "#v=1&board=1000&from=1,1&to=1000,1000");
  await press(page, "Whole route");
  await expect(page).toHaveURL(/view=route/);
  await page.mouse.move(...(await cell(page, 500, 100, 1000)));
  await expect(page.locator("#distance")).toHaveText("1,1 to 1000,1000: 666 moves");
  await screenshot(page, "explore-whole-route");
  await page.mouse.click(...(await cell(page, 900, 50, 1000)));
  await expect(page.getByLabel("From")).toHaveValue(/^(899|90\d),9[45]\d$/);
});

test("your own piece begins with an empty field", async ({ page }) => {
  await open(page);
  await page.locator("#named-piece").selectOption("(your own)");
  await settled(page);
  await expect(page.locator("#piece-problem")).toBeHidden();
  await page.keyboard.type("WfN");
  await expect(page.getByLabel("Name or Betza")).toHaveValue("WfN");
});

test("a block is erased however the link writes it", async ({ page }) => {
  await open(page, "#v=1&blocked=b6;3,3;(4,+4);E5");
  await choose(page, "Block");
  await click(page, "b6", "c3", "d4");
  await expect(page).toHaveURL(/blocked=e5$/);
});

test("squares have their names in the fields and for screen readers", async ({ page }) => {
  await open(page);
  await click(page, "a8");
  await expect(page.getByLabel("From")).toHaveValue("a8");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#cursor-name")).toHaveText("b8");
});

test("a route visits squares, also across joined edges", async ({ page }) => {
  await open(page, "#v=1&from=a1");
  await choose(page, "Visit");
  await click(page, "h8", "b3", "c3", "c3");
  await expect(page.getByLabel("Via")).toHaveValue("h8 b3");
  await expect(page.locator("#distance")).toHaveText("a1 via h8 and b3: 6 moves");
  await page.getByLabel("Joined edges").selectOption("both");
  await expect(page.locator("#distance")).toHaveText("a1 via h8 and b3: 4 moves");
  await screenshot(page, "explore-via");
  await press(page, "Infinite");
  await expect(page.locator("#distance")).toHaveText("1,1 via 8,8 and 2,3: 6 moves");
});

test("tours, walks and facts", async ({ page }) => {
  await open(page, "#v=1&from=a1");
  const ask = (question: string) => page.getByLabel("Question").selectOption(question);
  await ask("tour");
  await page.getByLabel("Closed").check();
  await expect(page.locator("#distance")).toHaveText("A closed tour of 64 squares from a1");
  await screenshot(page, "explore-tour");
  await page.locator('[name="board"]').fill("5x5");
  await expect(page.locator("#distance")).toHaveText("There is no closed tour from a1");
  await expect(page.locator("#route")).not.toBeEmpty();

  await press(page, "8×8");
  await ask("walks");
  await page.getByLabel("Number of moves").fill("2");
  await hover(page, "d4");
  await expect(page.locator("#distance")).toHaveText("12 walks of 2 moves from a1");
  await expect(page.locator("#route")).toContainText("To d4: 2 walks.");
  await screenshot(page, "explore-walks");

  await ask("facts");
  await expect(page.locator("#distance")).toHaveText("64 free squares, 336 moves");
  await expect(page.locator("#route")).toContainText("Greatest distance: 6");
  await screenshot(page, "explore-facts");
  await press(page, "Infinite");
  await expect(page.locator("#distance")).toHaveText("No answer");
  await expect(page.locator("#route")).toContainText("needs a finite board");
});
