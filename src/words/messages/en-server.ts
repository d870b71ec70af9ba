/** For push messages, the game as text, a link's preview and the terminal. No browser loads these. */
export const enServer = {
  push: {
    turn: "It is your turn",
    reminder: "Your turn will soon run out",
    invitation: "You are invited to a game",
    rematch: "A rematch?",
    won: "You win!",
    lost: "{name} wins",
    cancelled: "The game was cancelled",
    body: "Trash with {names}",
  },
  text: {
    ownSeat: "{name} (you)",
    standing: "{name}, {standing}",
    piles: "Stock: {stock}. Discard pile: {card}.",
    hand: "In hand: {card}.",
  },
  preview: {
    title: "Trash: {names}",
    description: "Players: {players}. Rows to win: {rows}. {tagline}",
  },
  terminal: {
    offline: "The server is out of reach. Trying again…",
    says: "{name} says: {text}",
    somePlayer: "A player",
    waiting: "Waiting for more players…",
    away: "Your turns are being played for you. Press Enter when you are back, or [q] quit",
    slot: "slot {slot}",
    discard: "discard",
    draw: "draw from the stock",
    take: "take {card}",
    auto: "auto",
    quit: "quit",
    onEnter: "(Enter: {key})",
    unknownAnswer: "Type one of the letters or numbers in brackets.",
    comeBack: "To come back:",
  },
} as const;
