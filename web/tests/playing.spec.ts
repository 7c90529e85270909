import type { Page } from "@playwright/test";
import { at, cell, click, drag, expect, follow, open, paste, POSITION } from "./fixtures";
import { press, reload, saved, screenshot, settled, test } from "./fixtures";

const moves = (page: Page) => page.locator("#moves button");

async function type(page: Page, ...typed: string[]) {
  for (const move of typed) {
    await page.getByLabel("Type a move").fill(move);
    await page.keyboard.press("Enter");
  }
}

test("moves are played by click, drag, cursor and text, and saved", async ({ page }) => {
  await open(page, POSITION);
  await click(page, "f2", "f3");
  await drag(page, await at(page, "e7"), await at(page, "e5"));
  await expect(moves(page)).toHaveText(["1. f3", "e5"]);
  // The cursor stands on e5, where the mouse is.
  const keys = "Right Right Down Down Down".split(" ").map((key) => `Arrow${key}`);
  for (const key of [...keys, "Enter", "ArrowUp", "ArrowUp", "Enter"])
    await page.keyboard.press(key);
  await type(page, "Qh5");
  await expect(page.locator("#move-problem")).toContainText("Qh5");
  await type(page, "Qh4");
  await expect(page.locator("#status")).toHaveText("Black wins by checkmate");
  const { name, text } = await saved(page, "Save PGN");
  expect([name, text]).toEqual([
    "game.pgn",
    expect.stringMatching(
      /\[Result "0-1"\]\n\[Variant "Standard"\]\n\n1\. f3 e5 2\. g4 Qh4# 0-1\n$/,
    ),
  ]);
  await press(page, "Delete from here");
  await expect(page.getByLabel("FEN or PGN")).toHaveValue(/2\. g4 \*/);
  await follow(page);
  await expect(moves(page)).toHaveText(["1. f3", "e5", "2. g4"]);
});

test("a drag to where the piece cannot go plays nothing", async ({ page }) => {
  await open(page, POSITION);
  await drag(page, await at(page, "g1"), await at(page, "g3"));
  await expect(page.locator("#subject")).toHaveText("White knight on g1");
  await expect(moves(page)).toHaveCount(0);
});

test("a promotion is chosen, and castling goes by the king's square or the rook's", async ({
  page,
}) => {
  await open(page, POSITION);
  await paste(page, "r3k3/6P1/8/8/8/8/8/4K2R w Kq - 0 1");
  await click(page, "e1", "g1", "e8", "a8", "g7", "g8");
  await expect(page.locator("#choices button")).toHaveCount(4);
  await screenshot(page, "play-promotion");
  await press(page, "Knight (g8=N)");
  await expect(moves(page)).toHaveText(["1. O-O", "O-O-O", "2. g8=N"]);
});

test("a piece is dropped by its button, by click and by drag", async ({ page }) => {
  const held = async (symbol: string) => {
    await settled(page);
    return page.evaluate((selector) => {
      const { x, y, width } = document.querySelector(selector)!.getBoundingClientRect();
      return [x + width / 2, y + width / 2] as const;
    }, `[data-held="${symbol}"]`);
  };
  await open(page, `${POSITION}&variant=crazyhouse&text=k7/8/8/8/8/8/8/7K[NBp]+w`);
  await press(page, "Knight");
  await screenshot(page, "play-hand");
  await click(page, "e4");
  await drag(page, await held("p"), await at(page, "h3"));
  await page.mouse.click(...(await held("B")));
  await click(page, "a1");
  await expect(moves(page)).toHaveText(["1. N@e4", "P@h3", "2. B@a1"]);
});

test("shogi asks whether to promote, and duck chess where the duck goes", async ({ page }) => {
  await open(page, `${POSITION}&variant=shogi&text=7g7f+3c3d`);
  for (const [column, row] of [
    [1, 7],
    [7, 1],
  ]) {
    await page.mouse.click(...(await cell(page, column!, row!, 9)));
  }
  await expect(page.locator("#choices button")).toHaveCount(2);
  await screenshot(page, "play-shogi");
  await page.locator("#choices button", { hasText: "=" }).click();
  await expect(page.locator("#fen")).toHaveValue(/\+B/);

  await open(page, `${POSITION}&variant=duck`);
  await click(page, "e2", "e4");
  await expect(page.locator("#choice")).toContainText("duck");
  await click(page, "e4", "e5");
  await expect(moves(page)).toHaveText(["1. e4,e5"]);
});

test("a new move is a variation, and the rest of the text stays as it was", async ({ page }) => {
  const [first, last] = ["1.d4   {Mine.} d5 *", '[White "C"]\n\n1.c4 1-0'];
  await open(page, POSITION);
  await paste(page, `${first}\n\n[White "A"]\n[Result "1-0"]\n\n1. e4 {Best.} e5 1-0\n\n${last}`);
  await page.getByRole("button", { name: "2. A" }).click();
  await press(page, "Go to the start");
  await click(page, "e2", "e4", "c7", "c5");
  await expect(moves(page)).toHaveText(["1. e4", "1... e5", "1... c5"]);
  await reload(page);
  const { text } = await saved(page, "Save all");
  expect([text.startsWith(first), text.endsWith(last)]).toEqual([true, true]);
  expect(text).toMatch(/e4 \{ ?Best\. ?\} 1\.\.\. e5 \( ?1\.\.\. c5 ?\) 1-0/);
});

test("play in a faulty game goes on in a copy, and a new game keeps the old", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, "1. e4 e5 2. Ke3 Nc6 *");
  await type(page, "Nf3");
  await expect(moves(page)).toHaveText(["1. e4", "e5", "2. Nf3"]);
  await expect(page.getByLabel("FEN or PGN")).toHaveValue(/^1\. e4 e5 2\. Ke3 Nc6 \*/);
  await page.locator("#variant").selectOption("xiangqi");
  await type(page, "h3e3");
  for (const name of ["shogi", "chess"]) await page.locator("#variant").selectOption(name);
  await settled(page);
  await press(page, "New game");
  await expect(page.getByLabel("Game, of 4")).toHaveValue("4");
  await expect(page.locator("#game-list .players").nth(2)).toHaveText(/^3\. Xiangqi: 1\. /);
  await expect(page.locator("#game-list .fault")).toHaveCount(1);
});

test("moves after a finished game go into a variation", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, "1. e4 e5 2. Nf3 1-0");
  await type(page, "Nc6", "Bb5");
  await expect(page.getByLabel("FEN or PGN")).toHaveValue(
    /2\. Nf3 \( ?2\. Nf3 Nc6 3\. Bb5 ?\) 1-0/,
  );
});

const INI =
  "[camels:chess]\ncustomPiece1 = c:C\nstartFen = rcbqkbcr/pppppppp/8/8/8/8/PPPPPPPP/RCBQKBCR";

test("a variant is typed, mended, played and shared", async ({ page }) => {
  await open(page, POSITION);
  await page.getByText("Your own variants").click();
  await page.getByLabel("variants.ini").fill(INI.replace("c:C", "c:Cx"));
  await expect(page.locator("#ini-problem")).toContainText("line 2");
  await screenshot(page, "play-ini-fault");
  await page.getByLabel("variants.ini").fill(INI);
  await expect(page.locator("#ini-problem")).toBeHidden();
  await expect(page.locator("#variant")).toHaveValue("camels");
  await click(page, "b1", "c4");
  await expect(moves(page)).toHaveText(["1. Cc4"]);
  await follow(page);
  await expect(moves(page)).toHaveText(["1. Cc4"]);
  await expect(page.getByLabel("variants.ini")).toHaveValue(INI);
});

test("the link to one of many variants holds it and its parents", async ({ page }) => {
  const others = Array.from(
    { length: 200 },
    (_, index) => `[other${index}:chess]\ncastling = false\n`,
  );
  await open(page, POSITION);
  await page.getByText("Your own variants").click();
  await page.getByLabel("variants.ini").fill(`${INI}\n${others.join("")}[child:camels]\n`);
  await page.locator("#variant").selectOption("child");
  const { link, said } = await follow(page);
  expect([link.length < 400, said]).toEqual([true, expect.stringContaining("the other variants")]);
  await expect(page.locator("#fen")).toHaveValue(/^rcbqkbcr/);
});

test("a game that has been played stays in its variant", async ({ page }) => {
  await open(page, POSITION);
  await type(page, "e4", "d5", "exd5");
  await page.locator("#variant").selectOption("atomic");
  await settled(page);
  await page.getByText("Your own variants").click();
  await page.getByLabel("variants.ini").fill(INI);
  await expect(page.locator("#fen")).toHaveValue(/^rcbqkbcr/);
  await expect(page.locator("#game-list button")).toHaveCount(2);
  await page.locator("#game-list button").first().click();
  await expect(page.locator("#fen")).toHaveValue(/^rnbqkbnr.*3P4/);
});

test("renaming a variant that has been played begins a game of the new name", async ({ page }) => {
  await open(page, POSITION);
  await page.getByText("Your own variants").click();
  await page.getByLabel("variants.ini").fill(INI);
  await type(page, "e3");
  await expect(moves(page)).toHaveText(["1. e3"]);
  await page.getByLabel("variants.ini").fill(INI.replace("camels", "camelsx"));
  await expect(page.getByLabel("Game, of 2")).toHaveValue("2");
  await expect(page.locator("#fen")).toHaveValue(/^rcbqkbcr/);
});
