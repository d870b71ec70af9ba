import type { Translation } from "../format.js";
import type { enServer } from "./en-server.js";

export const deServer: Translation<typeof enServer> = {
  push: {
    turn: "Du bist dran",
    reminder: "Deine Zeit läuft bald ab",
    invitation: "Du bist zu einem Spiel eingeladen",
    rematch: "Revanche?",
    won: "Du gewinnst!",
    lost: "{name} gewinnt",
    cancelled: "Das Spiel wurde abgebrochen",
    body: "Trash mit {names}",
  },
  text: {
    ownSeat: "{name} (du)",
    standing: "{name}, {standing}",
    piles: "Stapel: {stock}. Ablage: {card}.",
    hand: "Hand: {card}.",
  },
  preview: {
    title: "Trash: {names}",
    description: "Personen: {players}. Reihen zum Sieg: {rows}. {tagline}",
  },
  terminal: {
    offline: "Der Server ist nicht erreichbar. Neuer Versuch…",
    says: "{name} sagt: {text}",
    somePlayer: "Jemand",
    waiting: "Warten auf weitere Mitspielende…",
    away: "Ein Bot spielt deine Züge. Drück Enter, wenn du zurück bist, oder [q] beenden",
    slot: "Platz {slot}",
    discard: "abwerfen",
    draw: "vom Stapel ziehen",
    take: "{card} nehmen",
    auto: "automatisch",
    quit: "beenden",
    onEnter: "(Enter: {key})",
    unknownAnswer: "Tipp einen der Buchstaben oder eine der Zahlen in Klammern.",
    comeBack: "Zum Zurückkehren:",
  },
};
