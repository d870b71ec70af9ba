import { html, nothing, type TemplateResult } from "lit/html.js";
import { bidiIsolate } from "../../../words/format.js";
import { Blocks } from "../../game/blocks.js";
import type { Block } from "../../game/users.js";
import { button } from "../../views/controls.js";
import { dateView } from "../../views/lists.js";
import { backButton, panel } from "../messages.js";
import type { App, Screen } from "../screen.js";

export { default as styles } from "../../views/lists.css";

/** Whom a user or a guest has blocked. */
export function open(app: App): Screen {
  const blocks = new Blocks(app.trash, () => app.view.update());
  return {
    render: () =>
      panel(
        app,
        html`<h2 tabindex="-1" data-focus>${app.words.blockedPlayers}</h2><small>${app.words.blockHint}</small>
          <p class="alert" part="alert" role="alert">${blocks.failure ? app.describe(blocks.failure) : nothing}</p>
          ${listView(app, blocks)}${backButton(app, "link")}`,
      ),
  };
}

function listView(app: App, blocks: Blocks): unknown {
  const { words } = app;
  if (blocks.isReading) return html`<p class="loading">${words.loading}</p>`;
  if (!blocks.list) return button(words.tryAgain, () => blocks.read());
  if (blocks.list.length === 0) return html`<p>${words.nobodyBlocked}</p>`;
  const item = ({ userId, name: knownName, createdAt }: Block): TemplateResult => {
    const name = bidiIsolate(knownName ?? words.defaultName);
    const isBlocked = blocks.has(userId);
    const change = async (): Promise<void> => {
      if (await blocks.set(userId, !isBlocked)) app.speak((isBlocked ? words.isUnblocked : words.isBlocked)({ name }));
    };
    return html`<li class="named">
      <p><b translate="no">${name}</b> <small>${isBlocked ? dateView(createdAt, app.words) : words.unblocked}</small></p>
      <button part="button" aria-label=${(isBlocked ? words.unblockNamed : words.blockNamed)({ name })}
        @click=${change}>${isBlocked ? words.unblock : words.block}</button>
    </li>`;
  };
  return html`<ul class="games">${blocks.list.map(item)}</ul>`;
}
