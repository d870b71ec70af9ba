// What is said of a player who has timed out, left or gone away. A first game against a bot needs none of it.

import type { Words } from "../../words/words.js";
import type { Scene } from "../screens/screen.js";
import { button } from "../views/controls.js";

export function describeSeatNotice(notice: keyof Words["seatNotices"], words: Words): string {
  return words.seatNotices[notice];
}

/** For a visitor whose turns are being played for them. */
export function awayStatus({ app, words, session }: Scene): [text: string, action: unknown] {
  const comeBack = async (): Promise<void> => {
    await session.apply(session.client.returnPlayer(session.seat as number));
    session.playback.skip();
  };
  return [words.youAreAway, button(words.imBack, () => app.run(comeBack), "primary autofocus")];
}

/** `awayAfter` is the game's. */
export function describeAbsence(name: string, awayAfter: number | null, words: Words): string {
  return `${words.events.turn({ name })} ${awayAfter === null ? words.absentGameWaits : words.absentSoonPlayedFor}`;
}
