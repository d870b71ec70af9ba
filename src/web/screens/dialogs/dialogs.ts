// What opens over a screen. They share one chunk, as whoever opens one soon opens another.

import { html, type TemplateResult } from "lit/html.js";
import type { Session } from "../../game/session.js";
import { button } from "../../views/controls.js";
import inlineStyles from "../../views/inline.css";
import toggleStyles from "../../views/toggle.css";
import { type App, type Dialog, sceneOf } from "../screen.js";
import { scoreboard } from "../table/scoreboard.js";
import { chatView } from "./chat.js";
import ownStyles from "./dialogs.css";
import { menuView } from "./menu.js";
import { notificationsView } from "./notifications.js";
import { playerView } from "./player.js";
import { rulesView } from "./rules.js";

export const styles = inlineStyles + toggleStyles + ownStyles;

export function dialogView(app: App, dialog: Dialog, session: Session | null): { title: string; content: unknown } {
  const { words } = app;
  if (dialog.name === "confirm") return { title: dialog.question, content: confirmView(app, dialog) };
  if (dialog.name === "notifications")
    return {
      title: words.notifications.title,
      content: app.notifications && notificationsView(app, app.notifications),
    };
  if (dialog.name === "rules" || !session?.frame)
    return { title: words.rulesTitle, content: rulesView(words, session?.latest) };
  const scene = sceneOf(app, session);
  switch (dialog.name) {
    case "menu":
      return { title: words.menu, content: menuView(scene) };
    case "chat":
      return { title: words.chat, content: chatView(scene) };
    case "scores":
      return {
        title: words.scores,
        content: scoreboard(scene, undefined, (seat) => app.showDialog({ name: "player", seat })),
      };
    case "player":
      return { title: scene.frame.table.players[dialog.seat]?.name ?? "", content: playerView(scene, dialog.seat) };
  }
}

function confirmView(app: App, { yes, act }: Extract<Dialog, { name: "confirm" }>): TemplateResult {
  const confirm = (): void => {
    app.showDialog(null);
    void app.runNext(act);
  };
  return html`<div class="buttons ways">${button(app.words.cancel, () => app.showDialog(null))}${button(yes, confirm, "loud")}</div>`;
}
