import { expect, it } from "vitest";
import { button, playOn, useBrowser } from "../support/browser.js";
import { launch } from "../support/process.js";
import { useServer } from "../support/server.js";

const server = useServer();
const { visit } = useBrowser(server);

it("runs examples/site.mjs on the key that the local server prints", async () => {
  const [TRASH_APP_KEY] = await server.process.printed(/app_\w+(?=\n)/);
  const site = launch(process.execPath, ["examples/site.mjs", server.url, "local", "0"], {
    env: { ...process.env, TRASH_APP_KEY },
  });
  const [url] = await site.printed(/http:\S+(?=\n)/);
  const [ana, zofie] = [await visit(url), await visit(url)];
  await button(ana, "Sign in as Ana").click();
  await button(ana, "Invite Žofie").click();
  await ana.getByText("has not answered").waitFor();

  await button(zofie, "Sign in as Žofie").click();
  await zofie.getByText("Waiting for you: 1").waitFor();
  await zofie.getByRole("link", { name: "Ana" }).click();
  await button(zofie, "Accept").click();
  for (const page of [ana, zofie])
    await page.locator("trash-game").evaluate((element) => element.setAttribute("pace", "0"));
  await playOn([ana, zofie]);
  await zofie.getByRole("link", { name: "My games" }).click();
  expect(await zofie.getByRole("listitem").allInnerTexts()).toEqual(["Ana and Žofie: finished"]);
});
