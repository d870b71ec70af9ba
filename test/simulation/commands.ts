// The steps of a run: a request, or something that happens to the deployment.
import fc from "fast-check";
import { seeded } from "../support/random.js";
import { BINDINGS, clock, seedRuntime } from "./deployment.js";
import { readFeed } from "./feed-rules.js";
import { checkInvariants } from "./invariants.js";
import { REQUESTS } from "./requests.js";
import { holds } from "./rule.js";
import { chooseGame, send, sendOperation } from "./sending.js";
import { restoreStandby } from "./standby.js";

const SECOND_MS = 1000;
const HOUR_MS = 3_600_000;

const openSocket = (model, random) => random.pick([...model.sockets.filter(({ open }) => open), undefined]);

/** Several operations on one game, which chance alone would seldom put together. */
const sequence = (weight, suits, ops) => ({
  weight,
  async run(model, random) {
    const game = await chooseGame(model, suits);
    for (const op of game ? ops : []) await sendOperation(model, op, random, game.id);
  },
});

const hasTwo = ({ players }) => players.filter(Boolean).length > 1;
const hasRoom = ({ status, players }) => status === "waiting" && players.filter((player) => !player).length > 1;

const EVENTS = {
  playAgain: sequence(8, (game) => hasTwo(game) && !game.rematchId, ["cancelGame", "rematchGame"]),
  changeSeats: sequence(3, hasRoom, ["joinGame", "sendChat", "removePlayer", "renamePlayer", "renamePlayer"]),
  startEarly: sequence(3, hasRoom, ["joinGame", "startGame", "getTurn"]),
  mendWebhook: sequence(1, hasTwo, ["addWebhook", "retryWebhook", "getWebhook", "removeWebhook"]),
  readAroundRename: sequence(2, hasTwo, ["getGame", "renamePlayer", "getGame"]),
  restoreOlder: sequence(2, hasTwo, ["getBackup", "replaceToken", "sendChat", "restoreBackup"]),
  cutRematches: {
    weight: 2,
    async run(model, random) {
      const last = [...model.games.values()].findLast((game) => model.lineage(game).length > 2);
      if (!last) return;
      await sendOperation(model, "deleteGame", random, last.rematchOf.id);
      await sendOperation(model, "replaceToken", random, last.rematchOf.rematchOf.id);
    },
  },
  wait: {
    weight: 10,
    async run({ deployment, trace }, random) {
      const ms = random.pick([1, 1, 3, 7, 11, 35, 70]) * SECOND_MS;
      trace.push(`${ms / SECOND_MS} s pass`);
      await deployment.advance(ms, SECOND_MS);
    },
  },
  waitLong: {
    async run(model, random) {
      const { deployment, trace } = model;
      const hours = random.pick([2, 25, 8 * 24]);
      trace.push(`every call gets through, and ${hours} h pass`);
      await deployment.mend();
      // Or its cursor could expire.
      await readFeed(model);
      await deployment.advance(hours * HOUR_MS, (hours * HOUR_MS) / 8);
    },
  },
  evict: {
    weight: 5,
    async run(model) {
      model.trace.push("every object is evicted");
      await model.deployment.evict();
      model.sockets = [];
    },
  },
  breakCalls: {
    weight: 6,
    run({ deployment, trace }, random) {
      const [binding, fault] = [random.pick(BINDINGS), random.pick(["down", "lossy", "late", "late"])];
      trace.push(`calls from objects to ${binding} are ${fault}`);
      deployment.faults.set(binding, fault);
    },
  },
  breakReceiver: {
    run({ deployment, trace }, random) {
      deployment.receiverStatus = random.pick([410, 500]);
      trace.push(`webhook receivers answer ${deployment.receiverStatus}`);
    },
  },
  mend: {
    weight: 4,
    async run({ deployment, trace }, random) {
      const withLateCalls = random.oneIn(2);
      trace.push(`calls get through again${withLateCalls ? ", and the late ones arrive" : ""}`);
      if (withLateCalls) await deployment.mend();
      else deployment.faults.clear();
    },
  },
  repeatRequest: {
    weight: 7,
    async run(model, random) {
      const step = model.choose(() => random.pick([...model.keyed.slice(-8), undefined])?.step);
      const request = model.keyed.findLast((one) => one.step === step);
      if (request?.known && request.known !== model.games.get(request.known.id)) return;
      if (request) await send(request);
    },
  },
  moveOnSocket: {
    weight: 4,
    async run(model, random) {
      const socket = openSocket(model, random);
      if (!socket) return;
      const { actor, gameId } = socket;
      const answer = await socket.move(model.newKey());
      model.trace.push(`${actor.label}: a move on its socket to ${gameId} → ${answer?.problem?.code ?? answer?.type}`);
      if (answer?.type !== "update") return;
      const known = model.game(gameId);
      const replacedHere = model.replaced.some(({ token, game }) => token === actor.token && game === known);
      holds("a replaced token works nowhere", !replacedHere, "It moved on a socket.");
      known.unasked.delete(answer.events.find(({ type }) => type.startsWith("card.")).seat);
    },
  },
  closeSocket: {
    weight: 2,
    async run(model, random) {
      const socket = openSocket(model, random);
      if (socket) model.trace.push(`${socket.actor.label} closes its socket to ${socket.gameId}`);
      await socket?.close();
    },
  },
  check: {
    weight: 2,
    async run(model) {
      model.trace.push("every call gets through, and all is checked");
      await checkInvariants(model);
    },
  },
  restoreStandby: {
    weight: 3,
    async run(model, random) {
      model.trace.push("every call gets through, and a backup is restored elsewhere");
      await restoreStandby(model, random.oneIn(3));
    },
  },
};

/** `dice` is this step's random seed. The step picks among the games and tokens that exist when it runs. */
class Step {
  constructor(name, dice) {
    Object.assign(this, { name, dice });
  }

  check() {
    return true;
  }

  async run(model) {
    const random = seeded(`${this.name} ${this.dice}`);
    seedRuntime(this.dice);
    model.step = this;
    clock.now += 10;
    if (this.name in EVENTS) await EVENTS[this.name].run(model, random);
    else await sendOperation(model, this.name, random);
  }

  toString() {
    return this.name;
  }
}

const names = Object.entries({ ...REQUESTS, ...EVENTS }).flatMap(([name, { weight = 1 }]) => Array(weight).fill(name));

// A step is not shrunk, as other dice make another step and not a simpler one. Runs shrink by leaving steps out.
const step = fc.noShrink(fc.noBias(fc.tuple(fc.constantFrom(...names), fc.nat())));

export const commands = (maxCommands) =>
  fc.commands([step.map(([name, dice]) => new Step(name, dice))], { maxCommands, size: "max" });
