import { html, nothing, type TemplateResult } from "lit/html.js";
import { bidiIsolate } from "../../words/format.js";
import type { Confirmation, Context } from "./context.js";
import { actionButton } from "./controls.js";
import { linkTo } from "./links.js";
import type { UserRecord } from "./user-record.js";

export function userActions(context: Context, { user, name, hasData }: UserRecord): TemplateResult {
  const { trash } = context;
  const { id, app } = user;
  // Two users may share a name, so each question gives the id too.
  const who = name === null ? `the user ${bidiIsolate(id)}` : `${bidiIsolate(name)} (id ${bidiIsolate(id)})`;
  const rename: Confirmation = {
    question: `Rename ${who} in every game and list? They cannot change the new name until you unlock it.`,
    inputLabel: "New name",
    confirmLabel: "Rename",
    run: (answer) => trash.renameUser(id, { name: answer }, { app }),
    successMessage: "The user is renamed. Their games follow in a moment.",
  };
  const unlock: Confirmation = {
    question: `Let ${who} choose their own name again, from their next game? Earlier games keep the name that they show now.`,
    confirmLabel: "Unlock",
    run: () => trash.renameUser(id, { name: null }, { app }),
    successMessage: "The user chooses their own name from their next game.",
  };
  const ban: Confirmation = {
    question: `Ban ${who}? Their running games are resigned, they leave the leaderboard, and they cannot play or chat.`,
    confirmLabel: "Ban",
    run: () => trash.banUser(id, { app }),
    successMessage: "The user is banned. Their games follow in a moment.",
  };
  const unban: Confirmation = {
    question: `Lift the ban on ${who}? They may play again, and are back on the leaderboard.`,
    confirmLabel: "Unban",
    run: () => trash.unbanUser(id, { app }),
    successMessage: "The ban is lifted.",
  };
  const erase: Confirmation = {
    question: `Erase ${who} from every game of ${app}? Their running games are resigned. This cannot be undone.`,
    confirmLabel: "Erase",
    run: () => trash.eraseUser(id, { app }),
    successMessage: "Erasing has begun, and goes on by itself.",
    redirectTo: linkTo({ users: "1", app }),
  };
  return html`<div class="actions">
    ${actionButton(context, "Rename user", rename)}${actionButton(context, "Unlock name", unlock)}
    ${user.banned ? actionButton(context, "Unban user", unban) : actionButton(context, "Ban user", ban)}
    ${hasData ? actionButton(context, "Erase user", erase) : nothing}
  </div>`;
}
