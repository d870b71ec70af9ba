/** The game that an element is showing, and the tokens it was given there. */
export interface Ticket {
  gameId: string;
  token?: string;
  hostToken?: string;
  /** The visitor opened it as a user, and so is its host until the start. */
  creator?: boolean;
  /** When the search began that led here, by this device's clock. */
  searchedAt?: number;
  /** The game whose rematch this is, and whose result can be gone back to. */
  previous?: string;
}

/** Stands in where storage is blocked. */
const untilReload = new Map<string, unknown>();

/** Storage may be blocked, as in a third party's frame. The game then works, and is forgotten on a reload. */
export function recall<Value>(name: string): Value | null {
  try {
    return JSON.parse(localStorage.getItem(`trash:${name}`) ?? "null");
  } catch {
    return (untilReload.get(name) as Value) ?? null;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(`trash:${name}`);
    else localStorage.setItem(`trash:${name}`, JSON.stringify(value));
  } catch {
    untilReload.set(name, value);
  }
}
