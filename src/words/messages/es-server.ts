import type { Translation } from "../format.js";
import type { enServer } from "./en-server.js";

export const esServer: Translation<typeof enServer> = {
  push: {
    turn: "Es tu turno",
    reminder: "Tu turno está por agotarse",
    invitation: "Te han invitado a una partida",
    rematch: "¿Revancha?",
    won: "¡Has ganado!",
    lost: "Gana {name}",
    cancelled: "La partida se canceló",
    body: "Trash con {names}",
  },
  text: {
    ownSeat: "{name} (tú)",
    standing: "{name}, {standing}",
    piles: "Mazo: {stock}. Descarte: {card}.",
    hand: "En mano: {card}.",
  },
  preview: {
    title: "Trash: {names}",
    description: "Participantes: {players}. Filas para ganar: {rows}. {tagline}",
  },
  terminal: {
    offline: "El servidor no responde. Reintentando…",
    says: "{name} dice: {text}",
    somePlayer: "Alguien",
    waiting: "Esperando más participantes…",
    away: "Un bot juega tus turnos. Pulsa Enter cuando vuelvas, o [q] salir",
    slot: "casilla {slot}",
    discard: "descartar",
    draw: "robar del mazo",
    take: "tomar {card}",
    auto: "automático",
    quit: "salir",
    onEnter: "(Enter: {key})",
    unknownAnswer: "Escribe una de las letras o cifras entre corchetes.",
    comeBack: "Para volver:",
  },
};
