import { cell, choose, click, expect, hover, open, OPERA, paste } from "./fixtures";
import { POSITION, press, screenshot, settled, test } from "./fixtures";

test("a game is pasted and stepped through", async ({ page }) => {
  await open(page);
  await choose(page, "Position");
  await page.getByLabel("FEN or PGN").fill(OPERA);
  await expect(page.locator("#status")).toHaveText("White wins by checkmate");
  await expect(page.locator("#players")).toHaveText("Paul Morphy – Duke Karl and Count Isouard");
  await screenshot(page, "position");
  await page.getByRole("button", { name: "Go to the start" }).click();
  await page.getByRole("button", { name: "Next move" }).click();
  await expect(page.locator("#fen")).toHaveValue(/^rnbqkbnr\/pppppppp\/8\/8\/4P3\/.* b /);
  await page.getByRole("button", { name: "11. Bxb5+" }).click();
  await expect(page.locator("#status")).toHaveText("Black to move, in check");
  await page.locator("#board").press("PageUp");
  await expect(page.locator("#moves [aria-current]")).toHaveText("cxb5");
});

test("a draw that must be claimed says so once", async ({ page }) => {
  await open(page, `${POSITION}&text=Nf3+Nf6+Ng1+Ng8+Nf3+Nf6+Ng1+Ng8`);
  await expect(page.locator("#status")).toHaveText("White to move; draw by repetition, if claimed");
});

test("a piece shows its moves and history, and is followed through the game", async ({ page }) => {
  await open(page, POSITION);
  await page.getByLabel("FEN or PGN").fill(OPERA);
  await page.getByRole("button", { name: "Nf6" }).click();
  await click(page, "c4");
  await expect(page.locator("#subject")).toHaveText("White bishop on c4");
  await expect(page.locator("#findings")).toContainText(/^9 moves: .*Bxf7\+/);
  await screenshot(page, "position-moves");
  await choose(page, "History");
  await expect(page.locator("#findings")).toHaveText("6. Bc4: f1 → c4 through e2, d3");
  await page.getByRole("button", { name: "Go to the end" }).click();
  await expect(page.locator("#findings")).toContainText("11. Bxb5+: c4 → b5, takes the pawn");
  await expect(page.locator("#findings")).toContainText("15... Nxd7: it is captured");
  await screenshot(page, "position-history");
});

test("a safe route avoids the queen", async ({ page }) => {
  await open(page, POSITION);
  await page.getByLabel("FEN or PGN").fill("8/8/8/3q4/8/8/8/7N w - - 0 1");
  await click(page, "h1");
  await choose(page, "Routes");
  await hover(page, "b8");
  await expect(page.locator("#findings")).toContainText("5 moves: h1 →");
  await choose(page, "Safe routes");
  await hover(page, "d1");
  await expect(page.locator("#findings")).toHaveText("d1 is attacked by the black queen on d5.");
  await click(page, "b8");
  await expect(page.locator("#findings")).toContainText("7 moves: h1 →");
  await screenshot(page, "position-safe");
});

test("control shows, and clicks follow a flipped board", async ({ page }) => {
  await open(page, `${POSITION}&text=e4+e5+Nf3+Nc6+Bc4+Nf6+Ng5`);
  await expect(page.locator('#picture [fill="#9c8aa5"]')).toHaveCount(0);
  await page.getByLabel("Control").check();
  await expect(page.locator('#picture [fill="#9c8aa5"]').first()).toBeAttached();
  await page.getByRole("checkbox", { name: "Flip" }).check();
  await screenshot(page, "position-control");
  await page.mouse.click(...(await cell(page, 1, 4)));
  await expect(page.locator("#subject")).toHaveText("White knight on g5");
});

test("variants load", async ({ page }) => {
  await open(page, POSITION);
  await page.locator("#variant").selectOption("capablanca");
  await page.mouse.click(...(await cell(page, 2, 7, 10)));
  await expect(page.locator("#subject")).toHaveText("White archbishop on c1");
  await screenshot(page, "position-variant");
});

test("a fault is explained, and the moves before it remain", async ({ page }) => {
  await open(page, POSITION);
  await page.getByLabel("FEN or PGN").fill("1. e4 e5 2. Ke3 Nc6");
  await expect(page.locator("#text-problem")).toContainText("Ke3");
  await expect(page.locator("#moves button")).toHaveText(["1. e4", "e5"]);
  await page.getByLabel("FEN or PGN").fill("8/8/9/8/8/8/8/8 w - - 0 1");
  await expect(page.locator("#text-problem")).toContainText("rank 6");
  await expect(page.locator("#board")).toBeHidden();
});

test("the link to one of many games holds that game alone", async ({ page }) => {
  await open(page, POSITION);
  await page
    .getByLabel("FEN or PGN")
    .fill(`${OPERA}\n\n`.repeat(30) + '[White "A \\"B\\""]\n[Black "C"]\n\n1. d4 *');
  await page.getByRole("button", { name: "31. A" }).click();
  await expect(page).toHaveURL(/omits=games.*1\.\+d4/);
  expect(page.url().length).toBeLessThan(200);
  await open(page, new URL(page.url()).hash);
  await expect(page.locator("#players")).toHaveText('A "B" – C');
  await expect(page.locator("#moves button")).toHaveText(["1. d4"]);
});

test("text from a PGN or a link stays text", async ({ page }) => {
  const markup = "</title><b id=made>&amp;</b>";
  await open(
    page,
    `${POSITION}&text=${encodeURIComponent(`[White "${markup}"]\n[Black "B"]\n\ne4`)}`,
  );
  await expect(page.locator("#players")).toHaveText(`${markup} – B`);
  await expect(page.locator("#picture title")).toHaveText(`${markup} – B`);
  await expect(page.locator("#made")).toHaveCount(0);
  await open(page, `#v=1&board=${encodeURIComponent(markup)}&span=${encodeURIComponent(markup)}`);
  await expect(page.locator("#board-problem")).toContainText(markup);
  await expect(page.locator("#notice")).toContainText(markup);
  await expect(page.locator("#made")).toHaveCount(0);
});

test("a piece of the side that is not to move shows its moves", async ({ page }) => {
  await open(page, POSITION);
  await click(page, "b8");
  await expect(page.locator("#findings")).toContainText(/^2 moves: Na6, Nc6/);
  await click(page, "c6");
  await settled(page);
  await expect(page.locator("#status")).toHaveText("White to move");
  await paste(page, "4k3/8/8/8/8/8/8/4R1K1 b - - 0 1");
  await click(page, "g1");
  await expect(page.locator("#findings")).toContainText(/^5 moves/);
});

test("a history has promotions, and the numbers of a game that begins late", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, '[FEN "k7/8/8/8/8/8/6p1/K6R b - - 0 40"]\n\n40... gxh1=Q+ *');
  await choose(page, "History");
  await click(page, "h1");
  await expect(page.locator("#findings")).toHaveText(
    "40... gxh1=Q+: g2 → h1, takes the rook, becomes a queen",
  );
});

test("the variant in force is named, and a FEN of another gets a hint", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, '[Variant "Atomic"]\n\n1. e4 d5 2. exd5 *');
  await expect(page.locator("#variant")).toHaveValue("atomic");
  await expect(page.locator("#rules")).toContainText("atomic");
  await paste(page, "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1");
  await expect(page.locator("#text-problem")).toContainText("fits xiangqi");
  await page.locator("#variant").selectOption("xiangqi");
  await expect(page.locator("#status")).toContainText("to move");
  await screenshot(page, "position-xiangqi");
});

test("comments, variations and the result are shown", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, "{First.} 1. e4! e5 (1... c5 {Sharp.} 2. Nf3 (2. c3) d6) 2. Nf3 1/2-1/2");
  const words = "First.|1. e4!|e5|(|1... c5|Sharp.|2. Nf3|(|2. c3|)|2... d6|)|2. Nf3|1/2-1/2";
  await expect(page.locator("#moves > *")).toHaveText(words.split("|"));
  await press(page, "1... c5");
  await press(page, "Go to the end");
  await expect(page.locator("#moves [aria-current]")).toHaveText("2... d6");
  await press(page, "2. c3");
  await expect(page).toHaveURL(/line=2:1;3:1&ply=3/);
  await expect(page.locator("#fen")).toHaveValue(/2p5\/4P3\/2P5/);
  await screenshot(page, "position-variations");
});
