import { expect, it } from "vitest";
import { AUTO } from "../support/api.js";
import { button, heard, LEGAL, playOn, TWO_STEPS, useBrowser } from "../support/browser.js";
import { useServer } from "../support/server.js";

const server = useServer();
const { visit, blog, seatTag } = useBrowser(server);
const KAY = [{ name: "Kay" }, { bot: "normal" }];

/** From now on, counts the painted frames in which the focus is outside the element. */
async function watchFocus(page) {
  await page.evaluate(() => {
    window.strays = 0;
    const look = () => {
      if (!document.activeElement.shadowRoot?.activeElement?.checkVisibility()) window.strays++;
      requestAnimationFrame(look);
    };
    look();
  });
  return () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done(window.strays))));
}

it("plays a whole match and starts its rematch by keyboard, with the focus never leaving", async () => {
  const page = await visit(await blog('<trash-game pace="0.02"></trash-game>'));
  await button(page, "Play against a bot").waitFor();
  await page.keyboard.press("Tab");
  const strays = await watchFocus(page);
  await page.keyboard.type("Ana");
  await page.keyboard.press("Enter");
  await playOn([page], () => page.keyboard.press("Enter"));
  expect((await heard(page)).at(-1)).toMatchObject({
    type: "trash-finished",
    game: { players: [{ name: "Ana" }, {}] },
  });
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator(`${LEGAL}:focus`).waitFor();
  expect(await strays()).toBe(0);
});

it("keeps the focus when its slot is dealt away, after skipping ahead and after resigning", async () => {
  const game = await server.create({ players: KAY, rules: { rowSize: 2, rowsToWin: 2 }, sandbox: TWO_STEPS });
  const page = await visit(await blog(seatTag(game, 0, 'pace="0.5"')));
  await page.locator(LEGAL).focus();
  const strays = await watchFocus(page);
  await playOn([page], () => page.keyboard.press("Enter"), 3);
  await page.locator(".bar").getByText("Round 2").waitFor();
  await page.locator(`${LEGAL}:focus`).waitFor();
  expect(await strays()).toBe(0);

  const crowd = await server.create({ players: [...KAY, KAY[1], KAY[1]] });
  const other = await visit(await blog(seatTag(crowd, 0, "")));
  await other.locator(LEGAL).waitFor();
  await crowd.move(0, AUTO);
  await button(other, "Skip ahead").focus();
  const lost = await watchFocus(other);
  await other.keyboard.press("Enter");
  await other.locator(`${LEGAL}:focus`).waitFor();
  await button(other, "Menu").press("Enter");
  await button(other, "Resign").press("Enter");
  await button(other.getByRole("dialog", { name: "Really resign?" }), "Resign").press("Enter");
  await other.locator(".own").getByText("resigned").waitFor();
  expect(await lost()).toBe(0);
});

it("moves the focus from the menu to the result, when resigning ends the game", async () => {
  const page = await visit(await blog(seatTag(await server.duel(), 0)));
  await button(page, "Menu").press("Enter");
  await button(page, "Resign").press("Enter");
  await button(page.getByRole("dialog", { name: "Really resign?" }), "Resign").press("Enter");
  await expect.poll(() => page.locator(".verdict h2:focus").allInnerTexts()).toEqual([expect.stringContaining("Bo")]);
});

it.each(["tag", "frame"])("does not take the focus from the page around its %s", async (kind) => {
  const game = await server.duel();
  const frame = `<iframe width="600" height="700" src="${server.url}/embed/${game.id}?pace=0#token=${game.tokens[1]}"></iframe>`;
  const page = await visit(await blog(`<input aria-label="Comment">${kind === "tag" ? seatTag(game, 1) : frame}`));
  const table = kind === "tag" ? page : page.frameLocator("iframe");
  await table.locator('[data-spot="stock"]').click({ force: true });
  await page.getByLabel("Comment").click();
  await game.move(0, AUTO);
  await table.locator(LEGAL).first().waitFor();
  await page.keyboard.type("mine");
  expect(await page.getByLabel("Comment").inputValue()).toBe("mine");
});
