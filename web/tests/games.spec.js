/** Whole games, clicked at random against the engine. */

import { button, choose, expect, moves, paste, select, status, test } from "./board.js";

/** The middle of something that can be clicked next, or `over`. */
function nextClick() {
  if (document.querySelector(".status.over")) return "over";
  const pick = (selector) => {
    const found = document.querySelectorAll(selector);
    return found[Math.floor(Math.random() * found.length)];
  };
  const isBegun = document.querySelector(".held");
  const element = isBegun
    ? (pick(".choices button") ?? pick(".target"))
    : (pick(".movable") ?? pick("[data-step=pass]"));
  const box = element?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}

async function playToTheEnd(page) {
  await select(page, "Level", "20, full strength");
  await select(page, "Engine's time", "0.1 s a move");
  for (;;) {
    const next = await (await page.waitForFunction(nextClick, null, { polling: 20 })).jsonValue();
    if (next === "over") break;
    await page.mouse.click(...next);
  }
  await expect(status(page)).toContainText(/(0–1|1–0|½–½) (White|Black|Draw) \w+/);
  expect(await moves(page).count()).toBeGreaterThan(3);
  await expect(page.getByRole("alert")).toHaveCount(0);
}

for (const name of ["modern-kamil", "jamal", "camelopard", "oblong", "crazyhouse"]) {
  test(`a game of ${name}`, async ({ page }) => {
    await choose(page, name);
    await playToTheEnd(page);
  });
}

test("a game with the die, which neither a reload nor a take-back rolls again", async ({ page }) => {
  await choose(page, "oblong-dice");
  const die = page.locator(".player.white .die");
  const roll = await die.getAttribute("aria-label");
  for (let again = 0; again < 3; again++) {
    await page.reload();
    await expect(die).toHaveAttribute("aria-label", roll);
    await page.getByLabel("Type a move").fill("pass");
    await expect(status(page)).toContainText("Your move");
    await page.keyboard.press("Enter");
    await expect(moves(page)).toHaveCount(2);
    await button(page, "Take back").click();
    await expect(moves(page)).toHaveCount(0);
    await expect(die).toHaveAttribute("aria-label", roll);
  }
  await playToTheEnd(page);
  await expect(page.locator(".move .face")).toHaveCount(await moves(page).count());
});

test("a pasted game", async ({ page }) => {
  await paste(page, "title=Lions\nparent=chess\nlion:L:KNADcaKmcabK::d1");
  await playToTheEnd(page);
});

test("the engine plays itself", async ({ page }) => {
  await choose(page, "gardner");
  await select(page, "Engine's time", "0.1 s a move");
  await select(page, "Players", "Watch the engine");
  await expect(moves(page).nth(5)).toBeVisible();
  await button(page, "Pause").click();
  await expect(status(page)).toContainText("Paused");
});
