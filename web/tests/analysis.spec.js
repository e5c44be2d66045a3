import { button, choose, click, copied, expect, open, status, step, test } from "./board.js";

test("lines, arrows and the bar follow the arrow keys", async ({ page }) => {
  await choose(page, "jamal");
  await open(page, '[Variant "Chess"] 1. f3 e5 2. g4 (2. e4 {safer} Nc6) *');
  await page.getByLabel("Engine", { exact: true }).check();
  await button(page, "End").click();
  await expect(page.locator(".lines button").first()).toHaveText("#-12… Qh4#");
  await expect(page.locator(".arrows g")).toHaveCount(3);
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "0");
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.locator(".move[aria-current=true] .san")).toHaveText("Nc6");
  await expect(page.locator(".lines button").first()).toContainText("3. ");
  await button(page, "Make main line").click();
  expect(await copied(page, "Copy PGN")).toMatch(/2\. e4 \{safer\} \(2\. g4\) (2\.\.\. )?Nc6/);
});

test("a review marks the blunder and draws a graph", async ({ page }) => {
  await choose(page, "chess");
  await open(page, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#");
  await button(page, "Review the game").click();
  await page.locator(".move.blunder", { hasText: "Nf6??" }).click();
  await expect(page.locator(".review")).toContainText("Better was");
  await expect(page.locator(".graph circle.blunder").first()).toBeVisible();
});

test("the editor refuses an illegal position and opens a legal one", async ({ page }) => {
  await choose(page, "chess");
  await button(page, "Analyse").click();
  await button(page, "Edit position").click();
  await button(page, "Clear").click();
  await expect(page.getByRole("alert")).toContainText("king");
  for (const [piece, square] of [
    ["white king", "e1"],
    ["white rook", "a1"],
    ["black king", "h8"],
  ]) {
    await button(page, piece).click();
    await step(page, square).click();
  }
  await button(page, "Move").click();
  await step(page, "h8").dragTo(step(page, "e8"));
  await expect(page.getByLabel("FEN")).toHaveValue("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1");
  await button(page, "Use this position").click();
  await click(page, "e1 c1");
});

test("a mate is practised against the longest defence", async ({ page }) => {
  await choose(page, "chess");
  await button(page, "Practise").click();
  await button(page, "white queen").click();
  await button(page, "Longest win").click();
  for (let left = 10; left > 0; left--) {
    await expect(status(page).first()).toContainText(`You win in ${left} move`);
    if (left === 5) await page.reload();
    await button(page, "Hint").click();
    const ends = await page.locator(".arrows").evaluate((arrows) => {
      const { x, y, width } = arrows.getBoundingClientRect();
      const [from, to] = [
        arrows.querySelector("polyline").points[0],
        arrows.querySelector("path").transform.baseVal[0].matrix,
      ];
      return [
        [from.x, from.y],
        [to.e, to.f],
      ].map(([across, down]) => [x + (across * width) / 8, y + (down * width) / 8]);
    });
    for (const end of ends) await page.mouse.click(...end);
  }
  await expect(status(page)).toHaveText("White mates after 10 moves.");
});
