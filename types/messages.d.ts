// Every key of the element's `messages`, with its English text. A key is never renamed or removed.
// Written by `npm run docs` from src/words/messages. Do not edit it by hand.

/** Chosen by `{count}` and the language's plural rules. A form that is missing gives way to `other`. */
export interface TrashPluralForms {
  zero?: string;
  one?: string;
  two?: string;
  few?: string;
  many?: string;
  other: string;
}

export interface TrashMessages {
  /** Trash */
  title?: string;
  /** Be the first to turn your row face up, in order from the ace. */
  tagline?: string;
  /** Your name */
  yourName?: string;
  /** Player */
  defaultName?: string;
  /** Play against a bot */
  playBot?: string;
  /** Invite a friend */
  inviteFriend?: string;
  /** Join with a code */
  joinWithCode?: string;
  /** Shared screen */
  sharedScreen?: string;
  /** Find an opponent */
  findOpponent?: string;
  /** Pass and play */
  passAndPlay?: string;
  /** Pass the device to {name}. */
  passTo?: string;
  /** Ready */
  ready?: string;
  /** House rules */
  houseRules?: string;
  /** {players} · {cards} · {rows} */
  rulesSummary?: string;
  /** {count} players */
  playerCount?: string | TrashPluralForms;
  /** {count} cards */
  cardCount?: string | TrashPluralForms;
  /** {count} rows */
  rowCount?: string | TrashPluralForms;
  courtRanks?: {
    /** Jacks */
    J?: string;
    /** Queens */
    Q?: string;
    /** Kings */
    K?: string;
  };
  /** My games */
  myGames?: string;
  /** away, played for them */
  awayAndPlayedFor?: string;
  /** Chat */
  chat?: string;
  /** Round {round} */
  round?: string;
  /** you */
  you?: string;
  /** bot */
  bot?: string;
  /** online */
  online?: string;
  /** away */
  away?: string;
  /** resigned */
  resigned?: string;
  /** removed */
  removed?: string;
  /** Watching */
  watching?: string;
  /** {count} rows to go */
  rowsToGo?: string | TrashPluralForms;
  /** Stock */
  stock?: string;
  /** Discard pile */
  discardPile?: string;
  /** In hand */
  hand?: string;
  /** empty */
  empty?: string;
  /** face down */
  faceDown?: string;
  /** wild */
  wild?: string;
  /** Slot {slot} */
  slot?: string;
  cards?: {
    /** 2 of {suit} */
    2?: string;
    /** 3 of {suit} */
    3?: string;
    /** 4 of {suit} */
    4?: string;
    /** 5 of {suit} */
    5?: string;
    /** 6 of {suit} */
    6?: string;
    /** 7 of {suit} */
    7?: string;
    /** 8 of {suit} */
    8?: string;
    /** 9 of {suit} */
    9?: string;
    /** 10 of {suit} */
    10?: string;
    /** ace of {suit} */
    A?: string;
    /** jack of {suit} */
    J?: string;
    /** queen of {suit} */
    Q?: string;
    /** king of {suit} */
    K?: string;
  };
  suits?: {
    /** clubs */
    C?: string;
    /** diamonds */
    D?: string;
    /** hearts */
    H?: string;
    /** spades */
    S?: string;
  };
  /** joker */
  joker?: string;
  /** Time left */
  timeLeft?: string;
  /** {hours} h */
  hours?: string;
  /** {hours} h {minutes} min */
  hoursAndMinutes?: string;
  /** Last turn! */
  lastTurn?: string;
  /** Skip ahead */
  skip?: string;
  /** Menu */
  menu?: string;
  /** Close */
  close?: string;
  /** Scores */
  scores?: string;
  /** Rows complete: {count} of {total} */
  rowsDone?: string | TrashPluralForms;
  /** Show {name} */
  showPlayer?: string;
  /** Your turn. Draw from the stock. */
  promptDraw?: string;
  /** Your turn. Take the discard, or draw from the stock. */
  promptDrawOrTake?: string;
  /** Put it in slot {slot}. */
  promptPlace?: string;
  /** A wild! It stands for any number: put it in any face-down slot. */
  promptWild?: string;
  /** Swap it for the wild in slot {slot}, or discard it. */
  promptSwap?: string;
  /** Discard it. */
  promptDiscard?: string;
  reasons?: {
    /** {ranks} are trash: they fit no slot. */
    trash?: string;
    /** Your row has no slot {slot}. */
    beyond?: string;
    /** Slot {slot} is already filled. */
    filled?: string;
    /** Wait for your turn. */
    notYourTurn?: string;
    /** Draw a card first. */
    drawFirst?: string;
    /** So draw from the stock. */
    cannotTake?: string;
    /** Play the card in your hand first. */
    handFirst?: string;
    /** This card belongs in slot {slot}. */
    belongs?: string;
    /** A wild needs a face-down slot. */
    wildNeedsRoom?: string;
    /** This card has a place, so it must go there. */
    mustPlace?: string;
  };
  yourEvents?: {
    /** You take a seat. */
    joined?: string;
    /** You are away, so your turns are played for you. */
    goesAway?: string;
    /** You are back. */
    returns?: string;
    /** You resign. */
    resigns?: string;
    /** It is your turn. */
    turn?: string;
    /** You are out of time. */
    timedOut?: string;
    /** You draw the {card}. */
    draws?: string;
    /** You take the {card} from the discard pile. */
    takes?: string;
    /** You put the {card} in slot {slot} and pick up the {pickedUp}. */
    places?: string;
    /** You discard the {card}. */
    discards?: string;
    /** You complete a row! */
    completes?: string;
    /** You win! */
    wins?: string;
  };
  events?: {
    /** {name} takes a seat. */
    joined?: string;
    /** A seat is open again. */
    seatOpened?: string;
    /** A reserved seat is closed. */
    seatClosed?: string;
    /** {name} is away, so their turns are played for them. */
    goesAway?: string;
    /** {name} is back. */
    returns?: string;
    /** {name} resigns. */
    resigns?: string;
    /** The host removes {name}. */
    removed?: string;
    /** It is {name}’s turn. */
    turn?: string;
    /** {name} is out of time. */
    timedOut?: string;
    /** The discards are shuffled into a new stock. */
    reshuffled?: string;
    /** {name} draws the {card}. */
    draws?: string;
    /** {name} takes the {card} from the discard pile. */
    takes?: string;
    /** {name} puts the {card} in slot {slot} and picks up the {pickedUp}. */
    places?: string;
    /** {name} discards the {card}. */
    discards?: string;
    /** {name} completes a row! */
    completes?: string;
    /** Round {round} goes to {names}. */
    roundEnded?: string;
    /** {name} wins! */
    wins?: string;
    /** The game was cancelled. */
    cancelled?: string;
  };
  reactions?: {
    /** Hello! */
    hello?: string;
    /** Nice! */
    nice?: string;
    /** Oops! */
    oops?: string;
    /** Wow! */
    wow?: string;
    /** Thanks! */
    thanks?: string;
    /** Good game! */
    good_game?: string;
  };
  /** New game */
  newGame?: string;
  /** How to play */
  howToPlay?: string;
  /** Loading the game… */
  loading?: string;
  /** The server is out of reach. Reconnecting… */
  serverOffline?: string;
  /** This part of the game could not be loaded. */
  loadFailed?: string;
  /** Try again */
  tryAgain?: string;
  /** Something went wrong. Please try again. */
  failed?: string;
  /** That did not get through. Please try again. */
  requestFailed?: string;
  /** You were away, so your turns are being played for you. */
  youAreAway?: string;
  /** I’m back */
  imBack?: string;
  /** They are not here right now, and the game waits. */
  absentGameWaits?: string;
  /** They have left the table, so it will soon be played for them. */
  absentSoonPlayedFor?: string;
  seatNotices?: {
    /** Your turn timed out, and was played for you. */
    timedOut?: string;
    /** Your turn timed out, so you are out of this game. */
    timedOutOfGame?: string;
    /** You were removed from this game. */
    removed?: string;
    /** You have resigned from this game. */
    resigned?: string;
    /** You are no longer in this game. */
    out?: string;
  };
  /** Play now */
  liveGame?: string;
  /** Together. If someone leaves, their turns are played for them. */
  liveGameHint?: string;
  /** Take turns over days */
  slowGame?: string;
  /** No clock. The game waits for whoever is next. */
  slowGameHint?: string;
  /** Who is playing on this device? */
  whoPlays?: string;
  /** Player {number} */
  playerNumber?: string;
  /** Add a player */
  addPlayer?: string;
  /** Deal */
  deal?: string;
  /** Go on with a game */
  continueGame?: string;
  /** Leave this game for good? ({names}) */
  confirmRemoveGame?: string;
  presets?: {
    /** Quick */
    quick?: string;
    /** Standard */
    standard?: string;
    /** Wild */
    wild?: string;
    /** Full game */
    full?: string;
  };
  /** less */
  less?: string;
  /** more */
  more?: string;
  /** Easy bots */
  easyBots?: string;
  /** Time for a turn */
  turnTime?: string;
  /** No limit */
  noLimit?: string;
  /** More rules */
  moreRules?: string;
  /** Wild cards */
  wildCards?: string;
  /** Start with one discard */
  openDiscard?: string;
  /** Rules */
  rulesTitle?: string;
  /** At this table */
  rulesInForce?: string;
  /** yes */
  yes?: string;
  /** none */
  none?: string;
  /** Looking for an opponent… */
  searching?: string;
  /** Open seat */
  openSeat?: string;
  /** {name} invites you to a game of Trash */
  invitationTitle?: string;
  /** Send this link to a friend */
  sendLink?: string;
  /** Join code */
  joinCode?: string;
  /** New code */
  newCode?: string;
  /** Share */
  share?: string;
  /** QR code of the link to this game */
  qrCode?: string;
  /** Scan it, or choose “Join with a code” at {address} */
  typeCodeAt?: string;
  /** The join code could not be loaded. */
  codeNotLoaded?: string;
  /** Find the game */
  findGame?: string;
  /** A code has eight letters and digits, such as K7QM-2XHD. */
  notACode?: string;
  /** Go to this game’s site */
  openOnSite?: string;
  /** I am {name} */
  thisIsMe?: string;
  /** Then your seat is on the page where you made this invitation. Go back there, and leave this seat to your friend. */
  thisIsMeHint?: string;
  /** Join a game of Trash */
  joinGame?: string;
  /** Here so far: {names}. */
  hereSoFar?: string;
  /** You have a seat. The host starts the game when everyone is here. */
  hostStarts?: string;
  /** A rematch? */
  rematchQuestion?: string;
  /** Only the players may watch */
  onlyPlayersWatch?: string;
  /** This game is private. It takes the code to join, and strangers cannot watch. */
  isPrivate?: string;
  /** This display shows the whole table, and everyone plays on their own phone. */
  roomHint?: string;
  /** Cards in a row: {cards} · Rows to win: {rows} */
  roomRules?: string;
  /** Open the room */
  openRoom?: string;
  /** Players here: {count}. A game needs two. */
  roomNeedsPlayers?: string | TrashPluralForms;
  /** End the game */
  endGame?: string;
  /** Copied */
  copied?: string;
  /** Selected */
  selected?: string;
  /** Take a seat */
  takeSeat?: string;
  /** Add a bot */
  addBot?: string;
  /** Start now */
  startNow?: string;
  /** The game starts when {count} more players have joined. */
  startsWhenFull?: string | TrashPluralForms;
  /** Not here right now: {names}. */
  absentPlayers?: string;
  /** Leave */
  leave?: string;
  /** End the game for everyone? */
  confirmLeave?: string;
  /** Remove {name} */
  removeNamed?: string;
  /** Really remove {name}? */
  confirmRemove?: string;
  /** {name} has a seat already. If that is you, go back to the page where you made this invitation. */
  alreadySeated?: string;
  /** Searching for {time} */
  searchingFor?: string;
  /** Nobody else with these rules is looking right now. You can keep waiting. */
  noOpponentYet?: string;
  /** Players here: {count} of {seats}. */
  playersHere?: string | TrashPluralForms;
  /** Start with {count} players */
  startWith?: string | TrashPluralForms;
  /** You are matched only with people who chose the same house rules: {rules}. */
  rulesMustMatch?: string;
  /** Play a bot instead */
  playBotInstead?: string;
  /** Your search has ended, as this page lost touch with the table. */
  searchEnded?: string;
  /** Reserved seat */
  reservedSeat?: string;
  invitationAnswers?: {
    /** has not answered */
    waiting?: string;
    /** accepted */
    accepted?: string;
    /** declined */
    declined?: string;
    /** withdrawn */
    withdrawn?: string;
  };
  /** Withdraw the invitation to {name} */
  withdrawNamed?: string;
  /** Withdraw the invitation to {name}? */
  confirmWithdraw?: string;
  /** Withdraw */
  withdrawInvitation?: string;
  /** Recent opponents */
  recentOpponents?: string;
  /** Your recent opponents could not be loaded. You can still invite by a link. */
  opponentsNotLoaded?: string;
  /** Choose whom to invite, or nobody to get a link. */
  chooseOpponents?: string;
  /** They will find your invitation among their games. */
  invitationHint?: string;
  /** Waiting for you */
  waitingForYou?: string;
  /** Next game */
  nextGame?: string;
  gameStates?: {
    /** Your turn */
    yourTurn?: string;
    /** Their turn */
    playing?: string;
    /** Waiting */
    waiting?: string;
    /** You left */
    left?: string;
    /** Cancelled */
    cancelled?: string;
    /** Declined */
    declined?: string;
    /** Won */
    won?: string;
    /** Lost */
    lost?: string;
  };
  /** Invitation */
  invitation?: string;
  /** {name} invites you */
  invitesYou?: string;
  /** With {names} */
  alsoAtTable?: string;
  /** Accept */
  accept?: string;
  /** Decline */
  decline?: string;
  /** Show more */
  showMore?: string;
  /** Leaderboard */
  leaderboard?: string;
  /** Played */
  gamesColumn?: string;
  /** Mute everyone in this game */
  muteGame?: string;
  /** Mute {name} */
  muteNamed?: string;
  /** Games played as a guest */
  guestGames?: string;
  /** Keep the games you played as a guest? */
  keepGuestGames?: string;
  /** These were played on this device. If they are yours, they and their wins move to your account for good. */
  guestGamesHint?: string;
  /** Keep them */
  keepThem?: string;
  /** Not now */
  notNow?: string;
  notifications?: {
    /** Notifications */
    title?: string;
    /** Notify me */
    offer?: string;
    /** This device can tell you when it is your turn, when you are invited and when a game ends, even with this page closed. */
    hint?: string;
    /** Turn on */
    turnOn?: string;
    /** Turn off */
    turnOff?: string;
    /** Waiting for the browser… */
    waiting?: string;
    /** Notifications are on. */
    areOn?: string;
    /** Notifications are off. */
    areOff?: string;
    /** Your browser blocks notifications from this site. You can allow them in its settings. */
    blocked?: string;
    /** Notifications could not be turned on. Please try again later. */
    failed?: string;
  };
  /** Blocked players */
  blockedPlayers?: string;
  /** You have blocked nobody. */
  nobodyBlocked?: string;
  /** A blocked player cannot invite you, join your games or be matched with you. They are not told. */
  blockHint?: string;
  /** Block */
  block?: string;
  /** Unblock */
  unblock?: string;
  /** unblocked */
  unblocked?: string;
  /** Block {name} */
  blockNamed?: string;
  /** Unblock {name} */
  unblockNamed?: string;
  /** You have blocked {name}. */
  isBlocked?: string;
  /** You have unblocked {name}. */
  isUnblocked?: string;
  chatErrors?: {
    /** Not sent: the server did not answer. Send it again. */
    offline?: string;
    /** Not sent: that was too fast. Wait a moment. */
    tooFast?: string;
    /** Not sent: it holds hidden control characters, or nothing visible. Type it again. */
    badText?: string;
  };
  /** For this page's author: */
  forAuthor?: string;
  /** Games here are for this site's own players. Sign in on the site, or follow a link to a game. */
  membersOnly?: string;
  /** Your sign-in has run out. Please reload the page. */
  signInAgain?: string;
  /** This page could not sign you in. Please tell the site. */
  signInBroken?: string;
  /** Watch instead */
  watchInstead?: string;
  errors?: {
    /** No game waits under this code. Check it. A code ends when its game starts. */
    code_not_found?: string;
    /** This game is gone. It was deleted, its link is wrong, or it is private and may have started without you. */
    game_not_found?: string;
    /** The token for this seat is wrong, or was replaced. */
    token_invalid?: string;
    /** Too many requests. Please wait a minute. */
    rate_limited?: string;
    /** This game is over. */
    game_over?: string;
    /** The game moved on before that move. */
    stale_version?: string;
    /** Only this site's owner can open games here. */
    api_key_invalid?: string;
    /** Someone else took the last seat. */
    game_already_started?: string;
    /** The open seats are kept for other players. */
    seat_reserved?: string;
    /** This site has not allowed that here. */
    forbidden?: string;
    /** This page names an app that the server does not have. */
    app_not_found?: string;
    /** A game needs two players. */
    not_enough_players?: string;
    /** That name cannot be used. Please try another. */
    invalid_request?: string;
    /** This site has banned you from playing and chatting. Only the site can lift the ban. */
    banned?: string;
    /** This game has reached one of its limits. Please start a new one. */
    limit_reached?: string;
  };
  limitErrors?: {
    /** You have too many unanswered invitations. Withdraw one, or wait for an answer. */
    invitations?: string;
    /** Your list of blocked players is full. Unblock someone first. */
    blocks?: string;
  };
  /** You cannot join this game. */
  cannotJoin?: string;
  /** Cancel */
  cancel?: string;
  /** Resign */
  resign?: string;
  /** Really resign? */
  confirmResign?: string;
  /** Resign {name} */
  resignNamed?: string;
  /** Does {name} really resign? */
  confirmResignNamed?: string;
  /** Full screen */
  fullScreen?: string;
  /** Exit full screen */
  exitFullScreen?: string;
  /** Go to the rematch */
  goToRematch?: string;
  /** Ready for a rematch: {names}. */
  wantRematch?: string;
  /** Yet to answer: {names}. */
  yetToAnswer?: string;
  /** There is no rematch. */
  noRematch?: string;
  /** {names} declined. */
  declinedBy?: string;
  /** {names} withdrew. */
  withdrawnBy?: string;
  /** The rematch has started without you. */
  startedWithoutYou?: string;
  /** Start without them */
  startWithout?: string;
  /** You declined. */
  youDeclined?: string;
  /** You withdrew. */
  youWithdrew?: string;
  /** The rematch is under way, and you are in it. */
  rematchUnderWay?: string;
  /** Withdraw */
  withdrawFromRematch?: string;
  /** Have {name} back in the rematch */
  inviteBack?: string;
  /** Back to the result */
  backToResult?: string;
  /** Games won */
  gamesWon?: string;
  highlights?: {
    /** Longest chain: {name}, {count} cards */
    longestChain?: string | TrashPluralForms;
    /** Most wilds in a turn: {name}, {count} */
    mostWilds?: string | TrashPluralForms;
  };
  /** Replay */
  replay?: string;
  /** Watch the whole game again */
  watchReplay?: string;
  previous?: {
    /** Previous move */
    move?: string;
    /** Previous turn */
    turn?: string;
    /** Previous round */
    round?: string;
  };
  next?: {
    /** Next move */
    move?: string;
    /** Next turn */
    turn?: string;
    /** Next round */
    round?: string;
  };
  /** Fair deal, verified in this browser. */
  verified?: string;
  /** Verified. This practice game had known cards. */
  knownCards?: string;
  /** The deal did not verify. */
  notVerified?: string;
  ruleSteps?: {
    /** Draw from the stock, or take the top discard. */
    draw?: string;
    /** Put the card in its slot (an ace in slot 1), pick up the card that lay there, and go on. */
    place?: string;
    /** When a card has no place, discard it. Your turn ends. */
    discard?: string;
    /** A card with a star is wild: it fits any face-down slot. */
    wild?: string;
    /** Complete a row and your next is one card shorter. The first with no rows to go wins. */
    win?: string;
  };
  /** Done */
  done?: string;
  /** Players */
  players?: string;
  /** Rows to win */
  rowsToWin?: string;
  /** Cards in a row */
  rowSize?: string;
  /** Jokers */
  jokers?: string;
  /** A wild can be replaced */
  moveWilds?: string;
  /** The others get a last turn */
  finalTurn?: string;
  /** A round’s winner begins the next */
  winnerStarts?: string;
  /** no */
  no?: string;
  /** Waiting for players */
  waitingForPlayers?: string;
  /** Copy */
  copy?: string;
  /** Remove */
  remove?: string;
  /** Won */
  winsColumn?: string;
  /** Message */
  chatMessage?: string;
  /** Send */
  send?: string;
  /** Place for me */
  placeForMe?: string;
  /** Speed */
  speed?: string;
  /** Sound */
  sound?: string;
  /** Vibration */
  vibration?: string;
  /** Rematch */
  rematch?: string;
  /** Play */
  play?: string;
  /** Pause */
  pause?: string;
  /** Back */
  back?: string;
}
