import { html, nothing, type TemplateResult } from "lit/html.js";
import type { Player } from "../../../contract/types.js";
import { activePlayers } from "../../../engine/table.js";
import { bidiIsolate } from "../../../words/format.js";
import { playSound } from "../../game/sounds.js";
import { type Preferences, preferences, savePreferences } from "../../storage/preferences.js";
import { button } from "../../views/controls.js";
import { toggle } from "../../views/toggle.js";
import { backButton } from "../messages.js";
import type { App, Scene } from "../screen.js";
import { notificationsToggle } from "./notifications.js";

const SPEEDS = [0.5, 1, 2, 4];

export function menuView(scene: Scene): TemplateResult {
  const { app, words, session } = scene;
  const { placeForMe, sound, vibration, speed } = preferences();
  const prefer = (change: Partial<Preferences>): void => {
    savePreferences(change);
    app.view.update();
  };
  const setPlaceForMe = (isOn: boolean): void => {
    prefer({ placeForMe: isOn });
    const [move, other] = session.moves;
    if (isOn && move && !other && move.type !== "draw") void app.run(() => session.play(move));
  };
  const setSound = (isOn: boolean): void => {
    prefer({ sound: isOn });
    if (isOn) playSound("place");
  };
  const speedButton = (times: number): TemplateResult =>
    html`<button class="round" part="button" aria-pressed=${times === speed} @click=${() => prefer({ speed: times })}>${times < 1 ? "½" : words.formatNumber(times)}×</button>`;
  const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;
  const playing = session.latest?.turn ? activePlayers(scene.frame.table) : [];
  const own = playing.filter(({ seat }) => session.credentials.tokens || seat === session.seat);

  return html`<div class="tools" part="tools">
    <div>
      ${own.length > 0 ? toggle(words.placeForMe, placeForMe, setPlaceForMe) : nothing}
      ${toggle(words.sound, sound, setSound)}
      ${canVibrate ? toggle(words.vibration, vibration, (isOn) => prefer({ vibration: isOn })) : nothing}
      <div class="toggle" role="group" aria-label=${words.speed}><span>${words.speed}</span>${SPEEDS.map(speedButton)}</div>
    </div>
    <div>
      ${notificationsToggle(app)}
      <div class="buttons ways">
        ${button(words.rulesTitle, () => app.showDialog({ name: "rules" }))}${fullScreenButton(app)}${backButton(app)}
        ${own.map((player) => resignButton(scene, player))}
      </div>
    </div>
  </div>`;
}

/** The question is bound to a seat, as in pass and play the turn may move on before it is answered. */
function resignButton({ app, words, session }: Scene, { seat, name }: Player): unknown {
  const named = session.credentials.tokens && bidiIsolate(name ?? "");
  const act = async (): Promise<void> => {
    session.leaving = true;
    await session.apply(session.clientFor(seat).removePlayer(seat)).catch((error) => {
      session.leaving = false;
      throw error;
    });
  };
  const question = named ? words.confirmResignNamed({ name: named }) : words.confirmResign;
  return button(named ? words.resignNamed({ name: named }) : words.resign, () =>
    app.showDialog({ name: "confirm", question, yes: words.resign, act }),
  );
}

/** An iPhone has no full screen for an element, and a frame may forbid it. There the table covers the page. */
function fullScreenButton(app: App): unknown {
  const { element } = app.view;
  const stage = element.shadowRoot?.querySelector(".stage") as HTMLElement;
  const isFull = element.matches(":fullscreen") || stage.classList.contains("expanded");
  const fillsWindow = element.offsetWidth >= innerWidth && element.offsetHeight >= innerHeight;
  const change = (): void => {
    app.showDialog(null);
    if (!document.fullscreenEnabled) stage.classList.toggle("expanded");
    else (isFull ? document.exitFullscreen() : element.requestFullscreen()).catch(() => {});
  };
  return button(
    isFull ? app.words.exitFullScreen : app.words.fullScreen,
    (isFull || document.fullscreenEnabled || !fillsWindow) && change,
  );
}
