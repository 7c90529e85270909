import type { Page } from "@playwright/test";
import {
  at,
  cell,
  choose,
  expect,
  open,
  OPERA,
  POSITION,
  screenshot,
  settled,
  test,
} from "./fixtures";

test.use({
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
});

test("two taps set the start and the target", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await open(page);
  await page.touchscreen.tap(...(await at(page, "h1")));
  await page.touchscreen.tap(...(await at(page, "a8")));
  await expect(page.locator("#count")).toHaveText("108 shortest routes");
  await expect(page.locator("#distance")).toBeInViewport({ ratio: 1 });
  await screenshot(page, "phone-explore");
});

/** Puts down, moves or lifts fingers on the middle row of a picture 17 squares wide. */
async function fingers(page: Page) {
  const device = await page.context().newCDPSession(page);
  return async (type: "touchStart" | "touchMove" | "touchEnd", ...columns: number[]) => {
    const places = await Promise.all(columns.map((column) => cell(page, column, 8, 17)));
    const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
    await device.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}

test("a finger pans and two pinch", async ({ page }) => {
  await open(page, "#v=1&board=infinite&from=0,0");
  const touch = await fingers(page);
  await touch("touchStart", 10);
  await touch("touchMove", 6);
  await touch("touchEnd");
  await expect(page).toHaveURL(/center=4,0/);
  await touch("touchStart", 5, 11);
  await touch("touchMove", 5, 14);
  await touch("touchEnd");
  await expect(page).toHaveURL(/from=0,0&center=5,0&span=13/);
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

test("a pinch paints no block, even if its first finger lands early and slides", async ({
  page,
}) => {
  await open(page, "#v=1&board=infinite&from=0,0");
  await choose(page, "Block");
  const touch = await fingers(page);
  await touch("touchStart", 6);
  await touch("touchMove", 5);
  await touch("touchStart", 5, 11);
  await touch("touchMove", 5, 14);
  await touch("touchEnd");
  await expect(page).toHaveURL(/span=13/);
  expect(page.url()).not.toContain("blocked");
});

test("a tap on an enemy piece makes it the route's target", async ({ page }) => {
  await open(page, `${POSITION}&show=routes&text=8/8/8/3q4/8/8/8/7N+w`);
  for (const square of ["h1", "d5"]) await page.touchscreen.tap(...(await at(page, square)));
  await expect(page.locator("#findings")).toContainText(/^4 moves: h1 →.* d5/);
});

test("a finger drags a piece", async ({ page }) => {
  await open(page, POSITION);
  const device = await page.context().newCDPSession(page);
  for (const [type, square] of [
    ["touchStart", "e2"],
    ["touchMove", "e3"],
    ["touchMove", "e4"],
  ] as const) {
    const [x, y] = await at(page, square);
    await device.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  }
  await expect(page.locator("#carried svg")).toBeVisible();
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page.locator("#moves button")).toHaveText(["1. e4"]);
});

test("on a short screen a drill has its answers and Next in view, and hints of touch", async ({
  page,
}) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await open(page, "#v=1&mode=drills&task=d3");
  for (const name of ["Light", "Dark", "Next"]) {
    await expect(page.getByRole("button", { name })).toBeInViewport({ ratio: 1 });
  }
  await open(page, "#v=1&mode=drills&drill=queen&task=h1;b8;d5");
  await expect(page.locator("#feedback")).toHaveText("Tap each square in turn.");
  await expect(page.locator("#keys")).toBeHidden();
  await expect(page.locator("#touches")).toBeVisible();
  for (const square of ["f2", "e4"]) await page.touchscreen.tap(...(await at(page, square)));
  await expect(page.locator("#feedback")).toContainText("The queen guards e4");
  await settled(page);
  for (const id of ["#board", "#feedback", "#next"]) {
    await expect(page.locator(id)).toBeInViewport({ ratio: 1 });
  }
  await screenshot(page, "phone-short-drill");
});

test("the tap that asks which move is meant does not answer too", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await open(page, `${POSITION}&variant=seirawan`);
  const device = await page.context().newCDPSession(page);
  for (const square of ["g1", "f3"]) {
    const [x, y] = await at(page, square);
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await page.waitForTimeout(80);
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await page.waitForTimeout(300);
  await page.getByRole("button", { name: "Elephant enters on g1" }).tap();
  await expect(page.locator("#moves button")).toHaveText(["1. Nf3/E"]);
});
