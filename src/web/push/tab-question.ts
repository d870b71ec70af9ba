/**
 * The service worker posts this to each tab, with a port, as an address need not name the game that a tab has open.
 * A tab that has the game answers on the port. A worker may be of another release than the tab, so its shape stays.
 */
export interface TabQuestion {
  type: "trash-has-game";
  gameId: string;
}
