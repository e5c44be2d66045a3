import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { button, choose, expect, moves, select, test } from "./board.js";

test("it works offline once loaded, networks and all", async ({ page, context }) => {
  await choose(page, "oblong");
  await select(page, "Players", "You as Black");
  await expect(moves(page)).toHaveCount(1);
  const networks = readdirSync(`${import.meta.dirname}/../dist/networks`);
  const areKept = (names) =>
    Promise.all(names.map((name) => caches.match(`networks/${name}`))).then((all) => all.every(Boolean));
  await expect.poll(() => page.evaluate(areKept, networks)).toBe(true);
  await context.setOffline(true);
  await page.reload();
  await expect(moves(page)).toHaveCount(1);
  await button(page, "Choose a game").click();
  await page.locator('[data-game="camelopard"]').click();
  await expect(page.locator(".square")).toHaveCount(144);
  await expect(moves(page)).toHaveCount(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the page is under 1.5 MB compressed", () => {
  const assets = `${import.meta.dirname}/../dist/assets`;
  const sizes = readdirSync(assets).map((name) => gzipSync(readFileSync(`${assets}/${name}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_490_000);
});
