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
  text: {
    ownSeat: "{name} (vous)",
    standing: "{name}, {standing}",
    piles: "Pioche\u00a0: {stock}. Défausse\u00a0: {card}.",
    hand: "En main\u00a0: {card}.",
  },
  preview: {
    title: "Trash\u00a0: {names}",
    description: "Joueurs\u00a0: {players}. Rangées pour gagner\u00a0: {rows}. {tagline}",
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
    onEnter: "(Entrée\u00a0: {key})",
    unknownAnswer: "Tapez une des lettres ou un des nombres entre crochets.",
    comeBack: "Pour revenir\u00a0:",
  },
};
