// The page at /embed/{id} and /j/{code}. A token comes in the fragment, which no server or Referer header ever sees.
import { builtInLocaleOf } from "../../words/language.js";

const game = document.createElement("trash-game");

function readAddress(): void {
  const query = new URLSearchParams(location.search);
  const fragment = new URLSearchParams(location.hash.slice(1));
  const lang = query.get("lang") ?? fragment.get("lang") ?? navigator.language;
  document.documentElement.lang = builtInLocaleOf(lang);
  const [folder, name = ""] = location.pathname.split("/").filter(Boolean).slice(-2);
  // A form's decoding never throws, as `decodeURIComponent` can.
  game.setAttribute(
    folder?.toLowerCase() === "j" ? "code" : "game-id",
    new URLSearchParams(`name=${name}`).get("name") ?? "",
  );
  game.setAttribute("token", fragment.get("token") ?? "");
  for (const name of ["pace", "theme", "view"]) game.setAttribute(name, query.get(name) ?? "");
}

readAddress();
addEventListener("hashchange", readAddress);
document.querySelector("main")?.append(game);

// These hold only what every watcher sees. A private game's go only to a parent that has given a token for it.
for (const type of ["trash-turn", "trash-finished"]) {
  game.addEventListener(type, (event) => {
    const { detail } = event as CustomEvent;
    const mayHear =
      detail.game.visibility !== "private" || (game.hasAttribute("game-id") && game.getAttribute("token")?.trim());
    if (parent !== window && mayHear) parent.postMessage({ type, ...detail }, "*");
  });
}
