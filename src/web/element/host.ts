// What passes between the tag and the app that draws it. After a deploy, an open tab's tag loads the new app, so
// these shapes may only gain optional fields.

export const ATTRIBUTES = {
  api: "api",
  gameId: "game-id",
  token: "token",
  watchToken: "watch-token",
  code: "code",
  view: "view",
  lobby: "lobby",
  app: "app",
  userToken: "user-token",
  pace: "pace",
  theme: "theme",
  history: "history",
  pushWorker: "push-worker",
  messages: "messages",
  cardArt: "card-art",
} as const;

export type TrashElement = HTMLElement & Record<keyof typeof ATTRIBUTES, unknown>;

export interface Host {
  element: TrashElement;
  root: ShadowRoot;
  /** For an element with no `api`. */
  defaultApi: string;
  /** Gives the last state of the app that called `reload`. */
  resume?: () => unknown;
  /** Replaces the app with the deployment's current one, fetched as a single file. It rejects if that fails too. */
  reload(resume: () => unknown): Promise<void>;
}

export interface MountedApp {
  /** An attribute or a property has changed. */
  update(): void;
  close(): void;
}

export interface AppModule {
  /** Loads what the first render needs. */
  prepare(languageTag: string): Promise<void>;
  mount(host: Host): MountedApp;
}

/** The nearest `lang`, which may be outside a shadow root. */
export function languageTagOf(element: Element | undefined): string {
  if (!element) return "";
  return element.closest<HTMLElement>("[lang]:not([lang=''])")?.lang ?? languageTagOf(shadowHostOf(element));
}

export function shadowHostOf(element: Element): Element | undefined {
  return (element.getRootNode() as ShadowRoot).host;
}
