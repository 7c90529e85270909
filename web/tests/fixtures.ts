import { test as base, expect, type Page } from "@playwright/test";

export { expect };

/** Every test also checks that the page logs no error and asks no other site for anything. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.context().on("request", (request) => {
      const url = request.url();
      if (/^(https?|wss?):/.test(url) && !url.startsWith(baseURL!)) faults.push(url);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function open(page: Page, link = "") {
  await page.goto("about:blank");
  await page.goto(`./${link}`);
  await settled(page);
}

export async function settled(page: Page) {
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "false");
}

/** The middle of a cell, counted from the top left, of a picture `files` wide. */
export async function cell(page: Page, column: number, row: number, files = 8) {
  await settled(page);
  await page.locator("#board").scrollIntoViewIfNeeded();
  const box = await page.evaluate(() =>
    document.querySelector("#picture .board")!.getBoundingClientRect().toJSON(),
  );
  const side = box.width / files;
  return [box.x + (column + 0.5) * side, box.y + (row + 0.5) * side] as const;
}

/** The middle of a square of the 8x8 board, seen from White. */
export function at(page: Page, square: string) {
  return cell(page, square.charCodeAt(0) - 97, 8 - Number(square[1]));
}

export async function click(page: Page, ...squares: string[]) {
  for (const square of squares) await page.mouse.click(...(await at(page, square)));
}

export async function hover(page: Page, square: string) {
  await page.mouse.move(...(await at(page, square)));
}

export async function choose(page: Page, name: string) {
  await page.getByRole("radio", { name, exact: true }).check();
}

export async function screenshot(page: Page, name: string) {
  await settled(page);
  await page.screenshot({ path: `test-results/screenshots/${name}.png`, fullPage: true });
}

export const OPERA = `[White "Paul Morphy"]
[Black "Duke Karl and Count Isouard"]

1. e4 e5 2. Nf3 d6 3. d4 Bg4 {A comment.} 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7
8. Nc3 c6 9. Bg5 b5 (9... Qb4) 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7
14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0`;
