import { archived, choose, click, expect, follow, open, OPERA, paste, POSITION } from "./fixtures";
import { press, reload, screenshot, settled, test } from "./fixtures";

const BAD_START = '[White "Nobody"]\n[FEN "8/8 w"]\n\n1. e4 *';

test("the games after one with a bad FEN can be chosen", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, `${BAD_START}\n\n${OPERA}\n\n1. e4 e5 2. Ke3 *`);
  await expect(page.locator("#game-list button")).toHaveText([
    /1\. Nobody – \?.*FEN/,
    /2\. Paul Morphy – Duke Karl and Count Isouard 1-0$/,
    /3\. 1\. e4 e5.*Ke3/,
  ]);
  await page.getByRole("button", { name: "Paul Morphy" }).click();
  await expect(page.locator("#status")).toHaveText("White wins by checkmate");
  await screenshot(page, "games");
});

test("a file is opened, searched, and kept through a reload", async ({ page }) => {
  const text = `${OPERA}\r\n\r\n`.repeat(1000) + '[White "R\xe9ti"]\r\n\r\n1. Nf3 *';
  await open(page, POSITION);
  const file = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text, "latin1") };
  await page.locator("#file").setInputFiles(file);
  await expect(page.locator("#found")).toHaveText("1 to 100 of 1001");
  await press(page, "Later games");
  await expect(page.locator("#found")).toHaveText("101 to 200 of 1001");
  await page.getByLabel("Find a player").fill("réti");
  await page.getByRole("button", { name: "1001. Réti" }).click();
  await expect(page.locator("#moves button")).toHaveText(["1. Nf3"]);
  await archived(page);
  await reload(page);
  await expect(page.getByLabel("Game, of 1001")).toHaveValue("1001");
});

test("a file is dropped in any mode, and one that is no text is refused", async ({ page }) => {
  const drop = (name: string, content: string) =>
    page.evaluate(
      (file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.content], file.name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      { name, content },
    );
  await open(page);
  await drop("opera.pgn", OPERA);
  await expect(page.locator("#players")).toContainText("Morphy");
  await drop("games.zip", "PK\x03\x04....");
  await expect(page.locator("#notice")).toContainText(/games\.zip: .*zip archive/);
  await expect(page.locator("#players")).toContainText("Morphy");
});

test("a reload keeps all games, also from another mode", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, `${OPERA}\n\n`.repeat(20));
  for (let count = 1; count < 7; count++) await page.getByLabel("Game, of 20").press("ArrowUp");
  await expect(page).toHaveURL(/omits=games/);
  await reload(page);
  await expect(page.getByLabel("Game, of 20")).toHaveValue("7");
  await expect(page.locator("#omitted")).toBeHidden();
  await choose(page, "Explore");
  await reload(page);
  await choose(page, "Position");
  await expect(page.getByLabel("Game, of 20")).toHaveValue("7");
});

test("the next visit has the last one's games, and begins as a first visit does", async ({
  page,
}) => {
  await open(page, POSITION);
  await paste(page, OPERA);
  await open(page);
  await page.evaluate(() => sessionStorage.clear());
  await open(page);
  await expect(page.getByLabel("From")).toHaveValue("g2");
  await choose(page, "Position");
  await expect(page.locator("#players")).toContainText("Morphy");
});

/** What was stored in version 1, which every release must open. Never change it. */
const STORED_1 = {
  "destrier-1 position": '{"state":{"text":"1. d4 *"},"link":"#v=1&mode=position&text=1.+d4+*"}',
  "destrier-1 drills": '{"state":{"right":"3","tried":"4"}}',
};

test("work that was stored in version 1 opens", async ({ page }) => {
  await open(page);
  await page.evaluate((stored) => void Object.assign(localStorage, stored), STORED_1);
  await open(page, "#v=1&mode=drills");
  await expect(page.locator("#score")).toHaveText("3 right of 4");
  await choose(page, "Position");
  await expect(page.locator("#moves button")).toHaveText(["1. d4"]);
});

test("the link to a long game has its fault, and says what it leaves out", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, `1. e4 {${"Long. ".repeat(800)}} e5 2. Ke3 Nc6 *`);
  const { said } = await follow(page);
  expect(said).toContain("The link leaves out the comments.");
  await expect(page.locator("#text-problem")).toContainText("Ke3");
  await expect(page.locator("#omitted")).toHaveText("The link leaves out the comments.");
});

test("Back returns to the mode before, with its work", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, `${OPERA}\n\n`.repeat(20));
  await choose(page, "Drills");
  await settled(page);
  await press(page, "Light");
  await page.evaluate(() => history.back());
  await expect(page.getByLabel("Game, of 20")).toBeVisible();
  await page.evaluate(() => history.forward());
  await expect(page.locator("#score")).toContainText("of 1");
});

test("Back is not undone by an address that was waiting to be written", async ({ page }) => {
  await page.addInitScript(() => {
    // Timers are held back, and all run out between Back and its `hashchange`.
    const timers: (() => void)[] = [];
    Object.assign(window, {
      setTimeout: (action: () => void) => timers.push(action),
      clearTimeout: (id: number) => delete timers[id - 1],
      runTimers: () => timers.forEach((action) => action()),
    });
  });
  await open(page, POSITION);
  await choose(page, "Drills");
  await settled(page);
  await page.evaluate("addEventListener('popstate', runTimers); history.back()");
  await expect(page.getByLabel("FEN or PGN")).toBeVisible();
  await expect(page).toHaveURL(/mode=position/);
});

test("Back past later steps keeps what was done since", async ({ page }) => {
  await open(page, POSITION);
  for (const mode of ["Explore", "Position"]) await choose(page, mode);
  await click(page, "e2", "e4");
  await expect(page).toHaveURL(/e4/);
  await page.evaluate(() => history.back());
  await expect(page.getByLabel("From")).toBeVisible();
  await page.evaluate(() => history.back());
  await expect(page.locator("#moves")).toBeVisible();
  await expect(page.locator("#moves button")).toHaveText(["1. e4"]);
});

test("what a link, a paste or a cut replaces can be brought back", async ({ page }) => {
  const earlier = page.locator("#earlier option");
  await open(page, POSITION);
  await paste(page, "1. c4 c5 *");
  await paste(page, OPERA);
  await expect(earlier).toHaveText([/Bring back/, /^1\. c4 c5/]);
  await press(page, "4. dxe5");
  await press(page, "Delete from here");
  await expect(earlier).toHaveCount(3);
  await open(page, `${POSITION}&text=d4`);
  await expect(earlier).toHaveText([/Bring back/, /^Paul Morphy/, /^Paul Morphy/, /^1\. c4/]);
  await page.locator("#earlier").selectOption({ index: 2 });
  await expect(page.locator("#status")).toHaveText("White wins by checkmate");
});

test("pastes that come faster than the browser stores them are all kept", async ({ page }) => {
  await open(page, POSITION);
  await page.getByLabel("FEN or PGN").evaluate(
    (field: HTMLTextAreaElement, texts) => {
      for (const text of texts) {
        field.value = text;
        field.dispatchEvent(new Event("input"));
        // Entries are ordered by the millisecond.
        for (const now = Date.now(); Date.now() <= now;);
      }
    },
    ["1. c4 c5 *", OPERA, "1. c4 c5 *", "1. d4 d5 2. Nf3 *"],
  );
  await archived(page);
  const titles = [/Bring back/, /^1\. c4 c5/, /^Paul Morphy/];
  await expect(page.locator("#earlier option")).toHaveText(titles);
});

test("the warning that a text cannot be kept stays", async ({ page }) => {
  await open(page, POSITION);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("No room.", "QuotaExceededError");
    };
  });
  await paste(page, OPERA);
  await press(page, "Previous move");
  await settled(page);
  await expect(page.locator("#kept")).toContainText("cannot keep your work");
});

test("a tab leaves alone the work that another has done", async ({ page, context }) => {
  const other = await context.newPage();
  await open(other, POSITION);
  await open(page, POSITION);
  await paste(page, OPERA);
  await other.bringToFront();
  for (const mode of ["Explore", "Position", "Explore"]) await choose(other, mode);
  await other.evaluate(() => sessionStorage.clear());
  await open(other);
  await choose(other, "Position");
  await expect(other.locator("#players")).toContainText("Morphy");
});

test("a small edit of the text stays in its game", async ({ page }) => {
  await open(page, POSITION);
  await paste(page, `1. d4 *\n\n${OPERA}`);
  await page.getByRole("button", { name: "Paul Morphy" }).click();
  await press(page, "4. dxe5");
  await page.getByLabel("FEN or PGN").press("Space");
  await settled(page);
  await expect(page.locator("#moves [aria-current]")).toHaveText("4. dxe5");
});

test("a reload keeps the last move, even if the address has not caught up", async ({ page }) => {
  await open(page, POSITION);
  await click(page, "e2", "e4");
  await expect(page).toHaveURL(/e4/);
  await page.evaluate((link) => history.replaceState(null, "", link), POSITION);
  await reload(page);
  await expect(page.locator("#moves button")).toHaveText(["1. e4"]);
});

test("a link's text and a short one are earlier work too, once each", async ({ page }) => {
  for (const text of ["1.+d4+d5", "1.+c4+c5", "1.+d4+d5"]) {
    await open(page, `${POSITION}&text=${text}`);
    await archived(page);
  }
  for (const text of ["1. e4 c5", "1. e4 e6"]) await paste(page, text);
  const titles = [/Bring back/, /^1\. e4 c5/, /^1\. d4 d5/, /^1\. c4 c5/];
  await expect(page.locator("#earlier option")).toHaveText(titles);
});

test("an idle tab leaves the score alone", async ({ page, context }) => {
  const idle = await context.newPage();
  await open(idle, "#v=1&mode=drills");
  await open(page, "#v=1&mode=drills&task=d3");
  await press(page, "Light");
  await expect(page.locator("#score")).toHaveText("1 right of 1");
  await idle.bringToFront();
  await press(idle, "Next");
  await open(idle);
  await idle.evaluate(() => sessionStorage.clear());
  await open(idle, "#v=1&mode=drills");
  await expect(idle.locator("#score")).toHaveText("1 right of 1");
});
