// The status while a player is away. A first game against a bot needs none of it.

import type { Words } from "../../../words/words.js";
import { button } from "../../views/controls.js";
import type { Scene } from "../screen.js";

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
