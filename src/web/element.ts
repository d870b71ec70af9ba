// `trash-api/element`, whose types are in types/element.d.ts. On a server it does nothing, as Lit needs a document.
if (typeof document !== "undefined" && typeof customElements !== "undefined") {
  void import("./trash-game.js").then(({ define }) => define(location.origin));
}

export {};
