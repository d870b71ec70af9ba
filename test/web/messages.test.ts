// A page's own wording, and what its author is told.
import { expect, it } from "vitest";
import { button, LEGAL, sees, useBrowser } from "../support/browser.js";
import { blocks } from "../support/docs.js";
import { useServer } from "../support/server.js";

const server = useServer();
const { visit, blog, busyPage, seatTag } = useBrowser(server);

const setOnElement = (page, properties) =>
  page.locator("trash-game").evaluate((element, values) => void Object.assign(element, values), properties);

async function visitNoting(url, options) {
  const [lines, chunks] = [[], []];
  const prepare = (page) => {
    page.on("console", (line) => line.text().startsWith("<trash-game>") && lines.push(`${line.type()} ${line.text()}`));
    page.on("request", (request) => chunks.push(/chunk-(\w\w)-/.exec(request.url())?.[1]));
  };
  const page = await visit(url, { prepare, ...options });
  return { page, lines, languages: () => [...new Set(chunks.filter(Boolean))] };
}

it("runs the docs' example, which is set before the tag is defined", async () => {
  const page = await visit(await busyPage(blocks("docs/languages.md", "html")[1]));
  await sees(page, "Friday night at the club");
  await button(page, "Play the house").click();
  await sees(page, "3 rows left");
});

it("shows messages as text, over the language in use, and follows a change in the middle of a game", async () => {
  const tag = seatTag(await server.duel(), 0, `lang="de-AT" messages='{"stock": "<img src=x>"}'`);
  const { page, languages } = await visitNoting(await blog(tag));
  const piles = () => page.locator(".pile small").allInnerTexts();
  await expect.poll(piles).toEqual(["<img src=x>", "Ablage", "Hand"]);
  expect(await page.locator("img").count()).toBe(0);
  await setOnElement(page, { messages: { hand: "Blatt", placeForMe: "Von selbst" } });
  await expect.poll(piles).toEqual(["Stapel", "Ablage", "Blatt"]);
  await button(page, "Menü").click();
  await page.getByLabel("Von selbst").waitFor();
  await setOnElement(page, { messages: null });
  await page.getByLabel("Automatisch legen").waitFor();
  expect(languages()).toEqual(["de"]);
});

it("adds a right-to-left language, with English for what it lacks", async () => {
  const tag = `<trash-game lang="he" messages='{"playBot": "משחק נגד בוט"}'></trash-game>`;
  const { page, lines } = await visitNoting(await blog(tag));
  await button(page, "משחק נגד בוט").waitFor();
  await button(page, "Invite a friend").waitFor();
  expect(await page.locator(".felt").evaluate(({ lang, dir }) => [lang, dir])).toEqual(["he", "rtl"]);
  expect(lines).toEqual([]);
});

it.each([
  [`messages='{"stok": "Deck"}'`, "messages.stok is not a known key", { messages: { stock: "Deck" } }],
  [`messages='{"round": "{n}"}'`, "unknown placeholder {n}", { messages: null }],
  ['messages="[object Object]"', "must be JSON", { messages: "{}" }],
  ['lang="not a tag" messages="{}"', "is not a language tag", { lang: "it" }],
])("tells the author of %s once, until it is mended, and plays on", async (attributes, mistake, mended) => {
  const url = await blog(`<trash-game pace="0" ${attributes}></trash-game>`);
  const { page, lines } = await visitNoting(url, { expected: /^<trash-game>/ });
  await button(page, "Play against a bot").click();
  await page.locator(LEGAL).waitFor();
  expect(await page.locator(".mistake").innerText()).toContain(mistake);
  expect(lines).toEqual([expect.stringContaining(mistake)]);
  await setOnElement(page, mended);
  await page.locator(".mistake").waitFor({ state: "detached" });
});

it("shows one notice for many mistakes, and has each in the console", async () => {
  const messages = JSON.stringify({ a: "x", b: "x", c: "x", joinWithCode: "" });
  const url = await blog(`<trash-game messages='${messages}'></trash-game>`);
  const { page, lines } = await visitNoting(url, { expected: /^<trash-game>/ });
  await button(page, "Join with a code").waitFor();
  await sees(page, "messages.a");
  expect(await page.locator(".mistake").allInnerTexts()).toEqual([
    "For this page's author: messages.a is not a known key. The console has 3 more.",
  ]);
  expect(lines).toHaveLength(4);
});

it.each([
  ["the page", "<trash-game></trash-game>", "it"],
  ["the element", '<trash-game lang="it"></trash-game>', "en"],
])("tells only the console of an unknown language on %s", async (_where, tag, pageLanguage) => {
  const { page, lines } = await visitNoting(await blog(tag, pageLanguage));
  await button(page, "How to play").click();
  await sees(page, "Draw from the stock");
  expect(await page.locator(".mistake").count()).toBe(0);
  expect(lines).toEqual([expect.stringMatching(/^warning .*lang="it" is not built in/)]);
});
