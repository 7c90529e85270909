import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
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

/** Waits for the page's writes to IndexedDB, which leaving the page would abort. */
export async function archived(page: Page) {
  for (const store of ["texts", "labels"]) {
    await page.evaluate(async (name) => {
      const opening = indexedDB.open(`destrier-1-${name}`);
      await new Promise((done) => opening.addEventListener("success", done));
      // A read waits for the writes that began before it.
      const reading = opening.result.transaction(name).objectStore(name).count();
      await new Promise((done) => reading.addEventListener("success", done));
      opening.result.close();
    }, store);
  }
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

export async function press(page: Page, name: string) {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function paste(page: Page, text: string) {
  await page.getByLabel("FEN or PGN").fill(text);
  await settled(page);
}

export async function reload(page: Page) {
  await settled(page);
  await page.reload();
  await settled(page);
}

export async function drag(page: Page, from: readonly number[], to: readonly number[]) {
  await page.mouse.move(from[0]!, from[1]!);
  await page.mouse.down();
  await page.mouse.move(to[0]!, to[1]!, { steps: 4 });
  await page.mouse.up();
}

/** The name and the text of the file that a button saves. */
export async function saved(page: Page, button: string) {
  if (test.info().project.name === "firefox") return savedByFirefox(page, button);
  const download = page.waitForEvent("download");
  await press(page, button);
  const file = await download;
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

/** Firefox does not tell Playwright of the file, so its folder is watched. */
async function savedByFirefox(page: Page, button: string) {
  const folder = test.info().project.use.launchOptions!.downloadsPath!;
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  await press(page, button);
  let [name, text] = ["", ""];
  await expect(async () => {
    name = (await readdir(folder)).join();
    text = await readFile(join(folder, name), "utf8");
    expect(text).not.toBe("");
  }).toPass();
  return { name, text };
}

/** Opens the link that Copy link gives, as someone else would: with nothing stored. */
export async function follow(page: Page) {
  await press(page, "Copy link");
  await expect(page.locator("#shared")).not.toBeEmpty();
  const [link, said] = await Promise.all([
    page.evaluate(() => location.hash),
    page.locator("#shared").innerText(),
  ]);
  await open(page);
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await open(page, link);
  return { link, said };
}

export const POSITION = "#v=1&mode=position";

export async function screenshot(page: Page, name: string) {
  await settled(page);
  await page.screenshot({
    path: `test-results/screenshots/${test.info().project.name}/${name}.png`,
    fullPage: true,
  });
}

export const OPERA = `[White "Paul Morphy"]
[Black "Duke Karl and Count Isouard"]

1. e4 e5 2. Nf3 d6 3. d4 Bg4 {A comment.} 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7
8. Nc3 c6 9. Bg5 b5 (9... Qb4) 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7
14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0`;
