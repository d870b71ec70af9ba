import type { Translation } from "../format.js";
import type { enServer } from "./en-server.js";

export const frServer: Translation<typeof enServer> = {
  push: {
    turn: "C’est votre tour",
    reminder: "Votre tour va bientôt expirer",
    invitation: "On vous invite à une partie",
    rematch: "Une revanche\u00a0?",
    won: "Vous gagnez\u00a0!",
    lost: "{name} gagne",
    cancelled: "La partie a été annulée",
    body: "Trash avec {names}",
  },
  terminal: {
    offline: "Le serveur est injoignable. Nouvel essai…",
    says: "{name} dit\u00a0: {text}",
    somePlayer: "Quelqu’un",
    waiting: "En attente d’autres joueurs…",
    away: "Un robot joue vos tours. Appuyez sur Entrée à votre retour, ou [q] quitter",
    slot: "case {slot}",
    discard: "défausser",
    draw: "piocher",
    take: "prendre {card}",
    auto: "auto",
    quit: "quitter",
    unknownAnswer: "Tapez une des lettres ou un des nombres entre crochets.",
    comeBack: "Pour revenir\u00a0:",
  },
};
