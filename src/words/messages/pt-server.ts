import type { Translation } from "../format.js";
import type { enServer } from "./en-server.js";

export const ptServer: Translation<typeof enServer> = {
  push: {
    turn: "É a sua vez",
    reminder: "Seu tempo está acabando",
    invitation: "Você recebeu um convite para jogar",
    rematch: "Revanche?",
    won: "Você venceu!",
    lost: "{name} venceu",
    cancelled: "A partida foi cancelada",
    body: "Trash com {names}",
  },
  text: {
    ownSeat: "{name} (você)",
    standing: "{name}, {standing}",
    piles: "Monte: {stock}. Descarte: {card}.",
    hand: "Na mão: {card}.",
  },
  preview: {
    title: "Trash: {names}",
    description: "Participantes: {players}. Fileiras para vencer: {rows}. {tagline}",
  },
  terminal: {
    offline: "O servidor não responde. Tentando de novo…",
    says: "{name} diz: {text}",
    somePlayer: "Alguém",
    waiting: "Aguardando mais participantes…",
    away: "Um robô joga por você. Aperte Enter quando voltar, ou [q] sair",
    slot: "posição {slot}",
    discard: "descartar",
    draw: "comprar do monte",
    take: "pegar {card}",
    auto: "automático",
    quit: "sair",
    onEnter: "(Enter: {key})",
    unknownAnswer: "Digite uma das letras ou um dos números entre colchetes.",
    comeBack: "Para voltar:",
  },
};
