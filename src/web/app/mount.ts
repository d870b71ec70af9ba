// The app's entry. It draws one element, and follows the page around it.

import { keyed } from "lit/directives/keyed.js";
import { html, nothing, render, type TemplateResult } from "lit/html.js";
import type { Card } from "../../contract/types.js";
import { type Language, languageOf } from "../../words/language.js";
import type { Words } from "../../words/words.js";
import { readConfig, textOf } from "../element/config.js";
import { Focus } from "../element/focus.js";
import type { Host, MountedApp, TrashElement } from "../element/host.js";
import { guardInput } from "../element/input.js";
import { type PageKeys, pageKeysOf } from "../element/page-key.js";
import { PageToken } from "../element/page-token.js";
import { surviveTranslation } from "../element/translation.js";
import { Animator } from "../game/animation.js";
import { backButton, panel } from "../screens/messages.js";
import { type Dialog, type Route, sceneOf, type View } from "../screens/screen.js";
import { tableView } from "../screens/table/table.js";
import { preferences } from "../storage/preferences.js";
import { iconButton } from "../views/controls.js";
import { Chunks, preload } from "./chunks.js";
import { AppController } from "./controller.js";
import { MESSAGE_CHUNKS } from "./languages.js";
import { STYLES } from "./styles.js";
import { Wording } from "./wording.js";

/** Clocks, chat bubbles and notices run out by themselves. */
const TICK_MS = 500;

const dialogs = (): Promise<typeof import("../screens/dialogs/dialogs.js")> => import("../screens/dialogs/dialogs.js");
const authorNotices = (): Promise<typeof import("./mistakes.js")> => import("./mistakes.js");
const cardArt = (): Promise<typeof import("../views/card-art.js")> => import("../views/card-art.js");

/** What a reloaded app takes over. The one that wrote it may be of an earlier release. */
interface Resume {
  route?: Route;
  dialog?: Dialog | null;
  announced?: string;
}

export function prepare(languageTag: string): Promise<void> {
  return preload(MESSAGE_CHUNKS[languageOf(languageTag)][0]);
}

export function mount(host: Host): MountedApp {
  return new ElementView(host);
}

class ElementView implements View, MountedApp {
  size = { width: 720, height: 620 };
  readonly element: TrashElement;
  readonly animator: Animator;
  readonly userToken: PageToken;
  #app: AppController | null = null;
  #configured = { config: "", userToken: null as unknown };
  #needsAllWords = false;
  #scheduled = false;
  #shownScreen = "";
  #table: Element | null = null;
  readonly #container = document.createElement("div");
  readonly #chunks: Chunks;
  readonly #wording: Wording;
  readonly #focus: Focus;
  readonly #resizes = new ResizeObserver(([entry]) => this.#onResize(entry as ResizeObserverEntry));
  readonly #closing = new AbortController();

  constructor(private readonly host: Host) {
    const { root, element } = host;
    const { signal } = this.#closing;
    this.element = element;
    this.animator = new Animator(root);
    this.userToken = new PageToken(element, () => this.update());
    this.#focus = new Focus(root, signal);
    this.#focus.engaged = host.resume !== undefined;
    this.#chunks = new Chunks(
      root,
      () => this.update(),
      () => host.reload(() => this.#resumeState),
    );
    this.#wording = new Wording(element, this.#chunks);
    root.adoptedStyleSheets = [];
    for (const css of STYLES) this.#chunks.addStyles(css);
    this.#container.className = "stage";
    root.append(Object.assign(document.createElement("div"), { className: "width-probe" }), this.#container);

    guardInput(root, () => this.#app?.showDialog(null), signal);
    surviveTranslation(root, signal);
    const wake = (): void => {
      if (document.hidden) return;
      this.#app?.wake();
      if (this.userToken.mistake) void this.userToken.ask();
      this.#chunks.retryIfFailed();
    };
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    const ticking = setInterval(() => document.hidden || this.update(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    this.update();
  }

  get words(): Words {
    return this.#wording.words as Words;
  }

  get language(): Language {
    return this.#wording.language;
  }

  update(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      if (this.#closing.signal.aborted) return;
      this.#configure();
      this.#render();
    });
  }

  pace(): number {
    const pace = Number.parseFloat(String(this.host.element.pace));
    return (pace >= 0 ? Math.min(pace, 5) : 1) / preferences().speed;
  }

  load<Module extends object>(chunk: () => Promise<Module>): Module | undefined {
    const module = this.#chunks.get(chunk);
    // Any chunk may use any word.
    if (!this.#needsAllWords) {
      this.#needsAllWords = true;
      this.update();
    }
    return this.#wording.isComplete ? module : undefined;
  }

  cardPicture(card: Card): unknown {
    const pattern = textOf(this.element.cardArt);
    return pattern && this.#chunks.get(cardArt)?.picture(pattern, card, () => this.update());
  }

  placeholder(): TemplateResult {
    return this.#chunks.placeholder(this.words);
  }

  close(): void {
    this.#closing.abort();
    this.#resizes.disconnect();
    this.#app?.close();
    this.host.root.replaceChildren();
  }

  /** A confirmation holds a function of this app, so it is not handed on. */
  get #resumeState(): Resume {
    const { route, dialog, announcer } = this.#app ?? {};
    return { route, dialog: dialog?.name === "confirm" ? null : dialog, announced: announcer?.announced };
  }

  /** Starts afresh if the page has changed the configuration. A new token for the same user is simply used. */
  #configure(): void {
    const { element, defaultApi } = this.host;
    this.userToken.sync();
    const { value: userToken, mistake } = this.userToken;
    if (userToken === undefined) return;
    const config = readConfig(element, defaultApi, userToken);
    if (mistake) config.mistakes.push(mistake);
    const before = this.#configured;
    const configured = { config: JSON.stringify(config), userToken };
    const mayRecover = before.userToken !== configured.userToken && this.#app?.hasFailed;
    if (before.config === configured.config && !mayRecover) {
      before.userToken = configured.userToken;
      return;
    }
    this.#configured = configured;
    this.#app?.close();
    this.#app = null;
    const { route, dialog = null, announced = "" } = (before.config ? {} : (this.host.resume?.() ?? {})) as Resume;
    const start = (pageKeys: PageKeys): void => {
      if (this.#configured !== configured || this.#closing.signal.aborted) return;
      this.#app = new AppController(this, config, pageKeys, route);
      this.#app.reopenDialog = dialog;
      this.#app.announcer.announced = announced;
    };
    pageKeysOf(element).then(start, () => this.#chunks.recover());
  }

  #render(): void {
    const app = this.#app;
    this.#wording.sync(this.#needsAllWords);
    if (!this.words) return;
    app?.syncScreen();
    this.#container.dataset.theme = textOf(this.host.element.theme)?.toLowerCase() ?? "";
    render(this.#template(app), this.#container);
    if (app) this.#afterRender(app);
  }

  #template(app: AppController | null): TemplateResult {
    return html`<div class="felt ${app?.busySince ? "busy" : ""}" part="table" lang=${this.words.locale}
      dir=${this.words.direction} role="group"
      tabindex="-1" aria-label=${this.words.title}>
      ${this.#mistakesView(app)}${app ? this.#screenView(app) : html`<div class="panel" part="panel">${this.placeholder()}</div>`}
      ${app?.dialog ? keyed(app.dialog, this.#dialogView(app, app.dialog)) : nothing}
      <div class="confetti"></div>
      ${app?.announcer.log}
    </div>`;
  }

  /** What the page's author has got wrong. */
  #mistakesView(app: AppController | null): unknown {
    const pattern = textOf(this.element.cardArt);
    const ofArt = pattern ? this.#chunks.get(cardArt)?.mistakesIn(pattern) : [];
    const mistakes = [...(app?.mistakes ?? []), ...this.#wording.mistakes, ...(ofArt ?? [])];
    return mistakes.length > 0 ? this.load(authorNotices)?.reportMistakes(this, mistakes) : nothing;
  }

  /** While the result loads, the table stays. */
  #screenView(app: AppController): unknown {
    const { screen, screenName, session } = app;
    if (screen) return screen.render();
    if (screenName !== "result" || !session?.latest?.round)
      return panel(app, [this.placeholder(), app.route.to === "start" ? nothing : backButton(app)]);
    return tableView(sceneOf(app, session), { overlay: html`<div class="panel">${this.placeholder()}</div>` });
  }

  #dialogView(app: AppController, dialog: Dialog): TemplateResult {
    const close = (): void => app.showDialog(null);
    const { title = "", content = this.placeholder() } = this.load(dialogs)?.dialogView(app, dialog, app.session) ?? {};
    // The second half of a double click on what opened it lands on the backdrop.
    return html`<div class="backdrop" @click=${({ detail }: MouseEvent) => detail < 2 && close()}></div>
      <div class="dialog ${dialog.name}" part="panel" role="dialog" tabindex="-1" aria-label=${title || this.words.loading}>
        <header><h3>${title}</h3>${iconButton(this.words.close, "close", close)}</header>${content}
      </div>`;
  }

  #afterRender(app: AppController): void {
    const { session, screen, screenName } = app;
    const table = this.#container.querySelector(".table");
    if (table !== this.#table) {
      this.#resizes.disconnect();
      if (table) this.#resizes.observe(table);
      this.#table = table;
    }
    // Only the table has the menu that leaves this stand-in for full screen.
    if (!table) this.#container.classList.remove("expanded");
    const shownScreen = table ? "table" : `${screenName} ${screen !== null}`;
    if (shownScreen !== this.#shownScreen) this.#scrollIntoView();
    this.#shownScreen = shownScreen;

    this.animator.show(screen?.frame ?? session?.frame ?? null, this.pace());
    // Enter alone plays a whole game, as the focus goes to the likeliest next step.
    const shown = session?.playback.frame?.table;
    this.#focus.restore(
      `${screenName} ${shown?.commitment} ${session?.deviceHolder} ${shown?.turn ? shown.version : ""}`,
    );
  }

  /** This runs before the browser paints, so no frame has the old layout. */
  #onResize({ contentRect: { width, height } }: ResizeObserverEntry): void {
    if (width === 0) return;
    const hasTurned = width > height !== this.size.width > this.size.height;
    this.size = { width, height };
    this.#render();
    if (hasTurned) this.#scrollIntoView();
  }

  /** Only while the visitor is in here. A screen that is taller than the window is shown from its top. */
  #scrollIntoView(): void {
    const block = this.element.offsetHeight > innerHeight + 1 ? "start" : "nearest";
    if (this.#focus.engaged) this.element.scrollIntoView({ block, behavior: "instant" });
  }
}
