/** The ways to make a move. */

import { button, choose, click, expect, moves, open, paste, select, status, step, test } from "./board.js";

test("dragging, the keyboard and typing", async ({ page }) => {
  await choose(page, "chess");
  await select(page, "Players", "Two people");
  await step(page, "f2").dragTo(step(page, "f3"));
  await expect(page.locator(".last")).toHaveCount(2);
  await step(page, "e7").focus();
  await page.keyboard.press("Enter");
  await expect(page.locator(".target")).toHaveCount(2);
  for (const key of ["ArrowDown", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await expect(moves(page)).toHaveText(["f3", "e5"]);
  await page.getByLabel("Type a move").fill("Qh9");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Qh9");
  await page.getByLabel("Type a move").fill("g4");
  await page.keyboard.press("Enter");
  await expect(moves(page)).toHaveCount(3);
  await button(page, "Hint").click();
  await expect(status(page)).toContainText("Try Qh4#");
  await click(page, "d8 h4");
  await expect(status(page)).toContainText("0–1 Black mates");
  await expect(step(page, "e1")).toHaveClass(/check/);
});

for (const [game, fen, way, san] of [
  ["chess", "4k3/1P6/8/8/8/8/8/4K2R w K - 0 1", "b7 b8 =N", "b8=N"],
  ["chess", "4k3/1P6/8/8/8/8/8/4K2R w K - 0 1", "e1 g1", "O-O"],
  ["crazyhouse", "4k3/8/8/8/8/8/8/4K3[N] w - - 0 1", "@N f6", "N@f6+"],
  ["shogi", "4k4/9/9/P8/9/9/9/9/4K4[] w - - 0 1", "a6 a7 end", /^Pa7=?$/],
  ["duck", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "e2 e4 e2", "e4,e2"],
]) {
  test(`${way} in ${game}`, async ({ page }) => {
    await choose(page, game);
    await open(page, fen);
    await click(page, way);
    await expect(moves(page)).toHaveText([san]);
  });
}

test("a lion captures and goes on, comes back, or stays", async ({ page }) => {
  await paste(page, "parent=chess\nlion:L:KNADcaKmcabK::d1");
  await open(page, "7k/8/4p3/3p4/3L4/8/8/K7 w - - 0 1");
  for (const way of ["d4 d5 e6", "d4 d5 d4", "d4 d5 end"]) {
    await click(page, way);
    await button(page, "Start").click();
  }
  await expect(moves(page)).toHaveText(["Lxd5xe6", "Lxd5-d4", "Lxd5"]);
});

test("a clock that runs out loses", async ({ page }) => {
  await choose(page, "chess");
  await select(page, "Players", "Two people");
  await select(page, "Clock", "1 min + 0 s");
  await page.clock.install();
  await click(page, "e2 e4");
  await expect(page.getByLabel("Clock of black")).toHaveClass(/running/);
  await page.clock.fastForward(61_000);
  await expect(status(page)).toContainText("1–0 Black has run out of time");
  await expect(page.getByLabel("Clock of white")).toHaveText("1:00");
});
