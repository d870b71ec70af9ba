import { recall, remember } from "./memory.js";

/** The game that an element is showing, and the tokens it was given there. */
export interface Ticket {
  gameId: string;
  token?: string;
  hostToken?: string;
  /** By seat, where several people play on this device. */
  tokens?: string[];
  /** The visitor opened it as a user, and so is its host until the start. */
  creator?: boolean;
  /** When the search began that led here, by this device's clock. */
  searchedAt?: number;
  /** The game whose rematch this is, and whose result can be gone back to. */
  previous?: string;
  /** The winner's seat in each earlier game of this run of rematches. */
  winners?: Record<string, number | null>;
  /** Absent from those of release 1.0, which knew a page by its path alone. */
  format?: 2;
}

/** A game that is under way, as the start screen offers it. */
export interface Unfinished {
  ticket: Ticket;
  rivals: string[];
  round: number;
}

const MOST_UNFINISHED = 50;

/** The seats that this browser holds at one element. Each tab has its own game, and a new tab opens the latest. */
export class Tickets {
  constructor(
    private readonly place: string,
    /** What release 1.0 called the place. */
    private readonly formerPlace: string,
  ) {}

  get unfinished(): Unfinished[] {
    return recall(`${this.place} games`) ?? [];
  }

  resume(): Ticket | null {
    const own = recall<{ ticket: Ticket | null }>(this.place, "sessionStorage");
    if (own) return own.ticket;
    const ticket = recall<Ticket>(this.place) ?? this.inherit();
    if (!ticket?.gameId) return null;
    this.enter(ticket);
    return ticket;
  }

  enter(ticket: Ticket | null): void {
    remember(this.place, ticket && { ...ticket, format: 2 });
    remember(this.place, { ticket }, "sessionStorage");
  }

  note(game: Unfinished): void {
    const others = this.unfinished.filter(({ ticket }) => ticket.gameId !== game.ticket.gameId);
    remember(`${this.place} games`, [game, ...others].slice(0, MOST_UNFINISHED));
  }

  drop(gameId: string): void {
    const rest = this.unfinished.filter(({ ticket }) => ticket.gameId !== gameId);
    remember(`${this.place} games`, rest.length > 0 ? rest : null);
  }

  private inherit(): Ticket | null {
    const ticket = recall<Ticket>(this.formerPlace);
    if (!ticket || ticket.format) return null;
    remember(this.formerPlace, null);
    return ticket;
  }
}
