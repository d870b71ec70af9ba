import type { CreatedGame, Game, Joined } from "../../contract/types.js";
import { seatOfToken } from "../../platform/claims.js";

export interface Operation {
  security?: Record<string, unknown>[];
}

type Reply = Partial<CreatedGame & Joined & Game>;

/** What the replies on this page have said of the last game, so that the next request need not be typed. */
export class CarryOver {
  gameId: string | null = null;
  webhookId: string | null = null;
  private seatTokens: string[] = [];
  private hostToken: string | undefined;
  private seatOnTurn: number | undefined;

  note({ game, seats, hostToken, token, id }: Reply): void {
    if (game && game.id !== this.gameId) {
      // A rematch has the tokens of the game before it.
      if (!game.rematchOf) [this.seatTokens, this.hostToken] = [[], undefined];
      [this.gameId, this.webhookId] = [game.id, null];
    }
    for (const given of [hostToken, token, ...(seats ?? []).map((seat) => seat.token)]) {
      const seat = seatOfToken(given ?? undefined);
      if (given && seat !== null) this.seatTokens[seat] = given;
      else if (given?.startsWith("host_")) this.hostToken = given;
    }
    if (game) this.seatOnTurn = game.turn?.seat;
    if (id?.startsWith("wh_")) this.webhookId = id;
  }

  /** None where the operation needs none. */
  tokenFor({ security = [] }: Operation): string | undefined {
    if (security.some((way) => Object.keys(way).length === 0)) return undefined;
    const takes = (scheme: string): boolean => security.some((way) => scheme in way);
    const seatToken = this.seatTokens[this.seatOnTurn ?? -1] ?? this.seatTokens.find(Boolean);
    return (takes("hostToken") && this.hostToken) || (takes("seatToken") ? seatToken : undefined);
  }
}
