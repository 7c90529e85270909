// What a user does before the page has answered. Each test acts in one script, so that no answer
// can come in between.

import { choose, expect, open, paste, POSITION, reload, settled, test } from "./fixtures";

const TWO_GAMES = "1. e4 e5 2. Nf3 *\n\n1. d4 d5 2. c4 *";

test("Delete cuts the game in which it was pressed", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, TWO_GAMES);
  await page.evaluate(() => {
    for (const button of ["#back", "#delete", "#game-list button:last-child"])
      document.querySelector<HTMLElement>(button)!.click();
  });
  await settled(page);
  await expect(page.locator("#moves button")).toHaveText(["1. d4", "d5", "2. c4"]);
  await expect(page.getByLabel("FEN or PGN")).not.toHaveValue(/e5/);
});

test("Delete spares a text that is pasted after it", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, TWO_GAMES);
  await page.getByLabel("FEN or PGN").evaluate((field: HTMLTextAreaElement) => {
    for (const id of ["back", "delete"]) document.getElementById(id)!.click();
    field.value = "1. c4 c5";
    field.dispatchEvent(new Event("input"));
  });
  await settled(page);
  await expect(page.locator("#moves button")).toHaveText(["1. c4", "c5"]);
});

test("the end is that of the variation just chosen", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, "1. e4 e5 (1... c5 2. Nf3 d6) *");
  await page.getByRole("button", { name: "1... c5" }).evaluate((move: HTMLElement) => {
    move.click();
    document.getElementById("last")!.click();
  });
  await expect(page.locator("#moves [aria-current]")).toHaveText("d6");
});

test("a move is kept if the mode changes before its answer", async ({ page }) => {
  await open(page, POSITION);
  await page.locator("#typed-move").evaluate((field: HTMLInputElement) => {
    field.value = "e4";
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    document.querySelector<HTMLElement>('[name="mode"][value="explore"]')!.click();
  });
  await reload(page);
  await choose(page, "Position");
  await expect(page.locator("#moves button")).toHaveText(["1. e4"]);
});

test("two files that are dropped in Explore are both opened", async ({ page }) => {
  await open(page);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["[mine:chess]\n"], "variants.ini"));
    dataTransfer.items.add(new File(['[Variant "mine"]\n\n1. e4 e5 *'], "game.pgn"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(page.locator("#moves button")).toHaveText(["1. e4", "e5"]);
  await expect(page.locator("#rules")).toHaveText("Variant: mine");
});
