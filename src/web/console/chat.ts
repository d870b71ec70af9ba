import { repeat } from "lit/directives/repeat.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import type { ChatMessage } from "../../contract/types.js";
import { bidiIsolate } from "../../words/format.js";
import type { Confirmation, Context } from "./context.js";
import { actionButton } from "./controls.js";
import type { FollowedGame } from "./followed-game.js";
import { playerLink } from "./links.js";

export function chatSection(
  context: Context,
  { client, game, messages }: FollowedGame,
): TemplateResult | typeof nothing {
  if (game.chat === "off") return nothing;
  const item = ({ id, at, name, userId, text, reaction }: ChatMessage): TemplateResult => {
    const content = text ?? `Reaction: ${reaction?.replace("_", " ")}`;
    const deletion: Confirmation = {
      question: `Delete this message from ${bidiIsolate(name)}? “${bidiIsolate(content)}”`,
      confirmLabel: "Delete",
      run: () => client.deleteChatMessage(id),
      successMessage: "The message is deleted.",
    };
    return html`<li>
      <div>${playerLink(game, name, userId)} <small>${new Date(at).toLocaleString()}</small><p dir="auto">${content}</p></div>
      ${actionButton(context, "Delete message", deletion, `${name}: ${content}`)}
    </li>`;
  };
  // Keyed, so that the focus stays on its message when another comes.
  const list = html`<ol class="chat" aria-label="Chat">${repeat(messages.toReversed(), ({ id }) => id, item)}</ol>`;
  return html`<h3>Chat, newest first</h3>${messages.length > 0 ? list : html`<p>No messages.</p>`}`;
}
