import { click, expect, open, test } from "./fixtures";

/** Links of version 1, which every release must open. Add to this list; never change a row. */
const VERSION_1: [link: string, shown: Record<string, string | RegExp>][] = [
  ["#v=1&to=a8", { distance: "g2 to a8: 4 moves" }],
  [
    "#v=1&mode=explore&board=infinite&from=0,0&to=77,1&center=40,0&span=25",
    { count: "1220234181784800 shortest routes" },
  ],
  [
    "#v=1&mode=explore&piece=R&board=10x3&from=1,1&to=10,1&blocked=5,1;5,2",
    { route: "a1 → a3 → j3 → j1" },
  ],
  [
    "#v=1&mode=position&origin=8,1&target=2,8&show=safe&text=8/8/8/3q4/8/8/8/7N+w+-+-+0+1",
    { findings: /^7 moves/ },
  ],
  [
    "#v=1&mode=position&origin=8,1&target=2,8&show=routes&text=8/8/8/3q4/8/8/8/7N+w+-+-+0+1",
    { findings: /^5 moves/ },
  ],
  [
    "#v=1&mode=position&game=2&ply=3&origin=6,1&show=history&control=1&flip=1&text=1.+d4+*%0A%0A1.+e4+e5+2.+Bc4+Nc6+*",
    { subject: "White bishop on c4", status: "Black to move", findings: /f1 → c4/ },
  ],
  [
    "#v=1&mode=position&variant=capablanca&origin=8,1",
    { subject: "White chancellor on h1", findings: /^2 moves/ },
  ],
  ["#v=1&question=tour&closed=1&board=6&from=a1", { distance: /^A closed tour of 36/ }],
  ["#v=1&question=walks&length=2&from=a1", { distance: /^12 walks/ }],
  ["#v=1&question=facts&wrap=both", { distance: "64 free squares, 512 moves" }],
  ["#v=1&from=a1&via=h8+b3&board=50&view=route", { distance: /6 moves$/ }],
  [
    "#v=1&mode=position&variant=v&line=1:1&omits=games&ini=%5Bv:crazyhouse%5D&text=e4+(d4+d5+c4)",
    { status: "Black to move", omitted: /other games/ },
  ],
  ["#v=1&mode=drills&task=g5", { flashcard: "g5" }],
  ["#v=1&mode=drills&drill=knight&task=g2;a8", { prompt: /from g2 to a8 in the fewest moves$/ }],
  ["#v=1&mode=drills&drill=queen&task=h1;b8;d5", { prompt: /from h1 to b8.*queen/ }],
];

test("links of version 1 open", async ({ page }) => {
  for (const [link, shown] of VERSION_1) {
    await open(page, link);
    await expect(page.locator("#notice")).toBeHidden();
    for (const [id, text] of Object.entries(shown))
      await expect(page.locator(`#${id}`)).toHaveText(text);
  }
});

test("a copied link gives the same picture", async ({ page, context, browserName }) => {
  test.skip(browserName === "firefox", "a test cannot be given Firefox's clipboard");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "#v=1&piece=camel&blocked=4,4&to=b8");
  await click(page, "c3");
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.locator("#shared")).toHaveText("Copied.");
  await expect(page.locator("#distance")).toContainText("c3 to b8");
  const picture = await page.locator("#picture").innerHTML();
  await open(page, new URL(await page.evaluate(() => navigator.clipboard.readText())).hash);
  expect(await page.locator("#picture").innerHTML()).toBe(picture);
});

test("a link of a later version is not guessed at", async ({ page }) => {
  await open(page, "#v=2&piece=camel");
  await expect(page.locator("#notice")).toContainText("newer release");
  await expect(page.getByLabel("Name or Betza")).toHaveValue("knight");
});

test("editing the address changes the page", async ({ page }) => {
  await open(page);
  await page.evaluate(() => (location.hash = "#v=1&to=h2"));
  await expect(page.locator("#distance")).toHaveText("g2 to h2: 3 moves");
});
