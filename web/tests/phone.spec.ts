import { at, cell, choose, expect, open, OPERA, screenshot, test } from "./fixtures";

test.use({
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
});

test("taps set the start and the target", async ({ page }) => {
  await open(page);
  await page.touchscreen.tap(...(await at(page, "h1")));
  await choose(page, "Target");
  await page.touchscreen.tap(...(await at(page, "a8")));
  await expect(page.locator("#count")).toHaveText("108 shortest routes");
  await expect(page.locator("#distance")).toBeInViewport();
  await screenshot(page, "phone-explore");
});

test("a finger pans and two pinch", async ({ page, context }) => {
  await open(page, "#v=1&board=infinite&from=0,0");
  const device = await context.newCDPSession(page);
  const touch = async (type: "touchStart" | "touchMove" | "touchEnd", ...columns: number[]) => {
    const places = await Promise.all(columns.map((column) => cell(page, column, 8, 17)));
    const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", 10);
  await touch("touchMove", 6);
  await touch("touchEnd");
  await expect(page).toHaveURL(/center=4,0/);
  await touch("touchStart", 5, 11);
  await touch("touchMove", 5, 14);
  await touch("touchEnd");
  await expect(page).toHaveURL(/from=0,0&center=4,0&span=13/);
});

test("every mode fits the screen", async ({ page }) => {
  const links = {
    infinite: "#v=1&board=infinite&from=0,0&to=7,5",
    position: `#v=1&mode=position&ply=12&origin=2,1&show=safe&target=6,5&text=${encodeURIComponent(OPERA)}`,
    drill: "#v=1&mode=drills&drill=queen&task=h1;b8;d5",
  };
  for (const [name, link] of Object.entries(links)) {
    await open(page, link);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expect(page.locator("#board")).toBeInViewport({ ratio: 1 });
    await screenshot(page, `phone-${name}`);
  }
});
