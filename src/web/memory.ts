/** The game that an element is showing, and the tokens it was given there. */
export interface Ticket {
  gameId: string;
  token?: string;
  hostToken?: string;
}

/** Storage may be blocked, as in a third party's frame. The game then works, and is forgotten on a reload. */
export function recall<Value>(name: string): Value | null {
  try {
    return JSON.parse(localStorage.getItem(`trash:${name}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(`trash:${name}`);
    else localStorage.setItem(`trash:${name}`, JSON.stringify(value));
  } catch {
    // See `recall`.
  }
}
