/** What a visitor does. */

import { test as base, expect } from "@playwright/test";

export { expect };

/** Any error in the page fails the test. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto("");
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const step = (page, name) => page.locator(`[data-step="${name}"]`);
export const status = (page) => page.getByRole("status");
export const moves = (page) => page.locator(".move .san");
export const select = (page, label, option) => page.getByLabel(label, { exact: true }).selectOption({ label: option });

export async function choose(page, name) {
  await page.getByLabel("Search the games").fill(name);
  await page.locator(`[data-game="${name}"]`).click();
  await expect(status(page)).toContainText("Your move");
}

export async function paste(page, definition) {
  await button(page, "Paste your own").click();
  await page.getByLabel("Definition").fill(definition);
  await button(page, "Keep it and play").click();
  await expect(status(page)).toContainText("Your move");
}

/** Each is one move, as its steps. */
export async function click(page, ...ways) {
  for (const way of ways) {
    const [before, steps] = [await moves(page).count(), way.split(" ")];
    await expect(step(page, steps[0])).toHaveClass(/movable/);
    for (const name of steps) await step(page, name).click();
    await expect(moves(page)).not.toHaveCount(before);
  }
}

/** Opens a FEN, a PGN or a link for analysis, with the engine off. */
export async function open(page, text) {
  await button(page, "Analyse").click();
  await page.getByLabel("Engine", { exact: true }).uncheck();
  if (!(await page.getByLabel("FEN, PGN or link to open").isVisible())) await page.getByText("FEN and PGN").click();
  await page.getByLabel("FEN, PGN or link to open").fill(text);
  await button(page, "Open").click();
  await expect(page.getByLabel("FEN, PGN or link to open")).toHaveValue("");
}

export async function copied(page, label) {
  await button(page, label).click();
  await expect(button(page, "Copied")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}
