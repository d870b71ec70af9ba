import type { Translation } from "../format.js";
import type { enServer } from "./en-server.js";

export const csServer: Translation<typeof enServer> = {
  push: {
    turn: "Jste na tahu",
    reminder: "Čas na váš tah brzy vyprší",
    invitation: "Máte pozvánku do hry",
    rematch: "Odveta?",
    won: "Vyhráváte!",
    lost: "Vyhrává {name}",
    cancelled: "Hra byla zrušena",
    body: "Trash, hraje také: {names}",
  },
  text: {
    ownSeat: "{name} (vy)",
    standing: "{name}, {standing}",
    piles: "Balíček: {stock}. Odhozené: {card}.",
    hand: "V ruce: {card}.",
  },
  preview: {
    title: "Trash: {names}",
    description: "Počet hráčů: {players}. Řad k vítězství: {rows}. {tagline}",
  },
  terminal: {
    offline: "Server je nedostupný. Zkouší se to znovu…",
    says: "{name} říká: {text}",
    somePlayer: "Někdo",
    waiting: "Čeká se na další hráče…",
    away: "Vaše tahy hraje počítač. Až budete zpět, stiskněte Enter, nebo [q] konec",
    slot: "pozice {slot}",
    discard: "odhodit",
    draw: "líznout z balíčku",
    take: "vzít {card}",
    auto: "automaticky",
    quit: "konec",
    onEnter: "(Enter: {key})",
    unknownAnswer: "Napište jedno z písmen nebo čísel v závorkách.",
    comeBack: "Návrat do hry:",
  },
};
