import { html, nothing, type TemplateResult } from "lit/html.js";
import { button } from "../../views/controls.js";
import { toggle } from "../../views/toggle.js";
import type { App, Notifications } from "../screen.js";

/** Says what notifications are for, before the browser asks its own question. */
export function notificationsView(app: App, notifications: Notifications): TemplateResult {
  const { words } = app;
  const { isOn, isBusy, problem } = notifications;
  const set = async (wanted: boolean): Promise<void> => {
    const { dialog } = app;
    await notifications.set(wanted);
    if (notifications.isOn !== wanted || app.dialog !== dialog) return;
    app.showDialog(null);
    app.speak(wanted ? words.notifications.areOn : words.notifications.areOff);
  };
  const { hint, areOn, turnOn, turnOff, waiting } = words.notifications;
  const buttons =
    isOn && !isBusy
      ? button(turnOff, () => set(false))
      : [button(words.notNow, () => set(false)), button(turnOn, () => isBusy || set(true), "loud")];
  return html`<p>${hint}</p>
    <p class="reason" role="status">${isBusy ? waiting : problem || (isOn ? areOn : nothing)}</p>
    <div class="buttons ways">${buttons}</div>`;
}

/** For the menu. */
export function notificationsToggle({ words, notifications }: App): unknown {
  if (!notifications?.isAvailable) return nothing;
  return html`${toggle(words.notifications.title, notifications.isOn, (isOn) => void notifications.set(isOn))}
    <p class="reason" role="status">${notifications.problem || nothing}</p>`;
}
