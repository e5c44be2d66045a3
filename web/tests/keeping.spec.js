/** Pasted games, links and storage. */

import { readFileSync } from "node:fs";
import { button, choose, click, copied, expect, moves, paste, select, status, step, test } from "./board.js";

const MARKUP = "<b>bold</b>";

test("a fault is shown at its place while it is typed", async ({ page }) => {
  await button(page, "Paste your own").click();
  await page.getByLabel("Definition").fill("parent=chess\nknight:N:N$::b1,g1");
  await expect(page.getByRole("alert")).toContainText("Line 2, column 11");
  await expect(page.locator("mark")).toHaveText("$");
  await expect(button(page, "Keep it and play")).toBeDisabled();
  await page.getByLabel("Definition").fill("[plain:chess]\n[house:crazyhouse]");
  await select(page, "Section", "house");
  await expect(page.locator(".sheet h1")).toHaveText("house");
  await page.reload();
  await button(page, "Paste your own").click();
  await expect(page.getByLabel("Definition")).toHaveValue("[plain:chess]\n[house:crazyhouse]");
});

test("a link carries a pasted game and its moves to another browser, and names stay text", async ({
  page,
  browser,
}) => {
  await paste(page, `[${MARKUP}:chess]\ncastling = false`);
  await select(page, "Players", "Two people");
  await click(page, "e2 e4", "c7 c5");
  const friend = await (await browser.newContext()).newPage();
  await friend.goto(await copied(page, "Copy link"));
  await expect(moves(friend)).toHaveText(["e4", "c5"]);
  await expect(friend.locator(".game-name")).toHaveText(MARKUP);
  await click(friend, "g1 f3");
  await friend.reload();
  await expect(moves(friend)).toHaveText(["e4", "c5", "Nf3"]);
  await friend.context().close();
  await button(page, "Choose a game").click();
  await expect(page.locator(".own-game strong")).toHaveText(MARKUP);
});

test("a damaged link gives a message, and the game stays", async ({ page }) => {
  await choose(page, "jamal");
  await select(page, "Players", "Two people");
  await click(page, "e3 e5");
  await page.goto((await copied(page, "Copy link")).slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  await expect(moves(page)).toHaveText(["e5"]);
});

test("a game that is replaced can be opened again", async ({ page }) => {
  await choose(page, "chess");
  await select(page, "Players", "Two people");
  await click(page, "d2 d4");
  await button(page, "New game").click();
  await expect(moves(page)).toHaveCount(0);
  await button(page, "Choose a game").click();
  await page.getByText("Games that you had open").click();
  await page.locator(".earlier button").click();
  await expect(moves(page)).toHaveText(["d4"]);
});

test("full storage gives a message, and play goes on", async ({ page }) => {
  await page.evaluate(() => {
    for (let [size, key] = [1 << 22, 0]; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await choose(page, "chess");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await click(page, "e2 e4");
});

test("damaged storage is set aside", async ({ page }) => {
  await page.evaluate(() => localStorage.setItem("caravan.library", '{"version": 1, "own": 3'));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("set aside");
  expect(await page.evaluate(() => localStorage.getItem("caravan.library.unread"))).toContain('"own": 3');
});

// The file is never made again.
test("version 1 of links and storage opens", async ({ page }) => {
  const { link, storage } = JSON.parse(readFileSync(`${import.meta.dirname}/version-1.json`, "utf8"));
  await page.evaluate(
    (kept) => Object.entries(kept).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value))),
    storage,
  );
  await page.reload();
  await expect(status(page)).toContainText("White to move");
  await expect(moves(page)).toHaveText(["Nd5", "e6"]);
  await button(page, "Choose a game").click();
  await expect(page.locator(".own-game strong")).toHaveText("Nightrider Chess");
  await page.goto(link);
  await expect(step(page, "d5")).toHaveAccessibleName("d5, white nightrider");
});
