// The real Worker and objects, with the test in charge of the clock, the alarms, chance and the calls between objects.
import { env } from "cloudflare:workers";
import runtime from "workerd:unsafe";
import worker from "../../src/index.js";
import { caller } from "../support/http.js";
import { seeded } from "../support/random.js";
import { PROVIDER, providerKeys } from "./provider.js";

export const BINDINGS = ["GAMES", "LOBBIES", "USERS", "DIRECTORIES"];
export const KEYS = {
  app: `app_${"s".repeat(32)}`,
  otherApp: `app_${"o".repeat(32)}`,
  admin: `admin_${"a".repeat(32)}`,
};

const webhook = {
  url: "https://app.invalid/",
  secret: `whsec_${"A".repeat(32)}`,
  events: ["game.finished", "game.deleted"],
};
const feed = { events: ["*"], days: 10 };
const VARIABLES = {
  RATE_LIMITS: "off",
  VAPID_KEY: `${"a".repeat(42)}A`,
  VAPID_SUBJECT: "mailto:test@example.com",
  ADMIN_KEY: KEYS.admin,
};
const APPS = {
  site: { keys: [KEYS.app], guests: true, webhook, feed, auth: PROVIDER },
  other: { keys: [KEYS.otherApp] },
};

/** So far ahead that no alarm rings by itself. */
const START = Date.UTC(2100, 0, 25);

export const clock = { now: START };

/** What the Worker and the objects have logged in this run. */
export const logged = [];

/** The deployment whose objects are running. Two share the runtime, one at a time, under different object names. */
let active;
let deployments = 0;

function envWith(stub) {
  const namespaces = BINDINGS.map((binding) => [binding, { getByName: (name) => stub(binding, name) }]);
  return {
    ...VARIABLES,
    ...Object.fromEntries(namespaces),
    get APPS() {
      return active.apps;
    },
  };
}

const OBJECT_ENV = envWith((binding, name) => active.stub(binding, name, true));

/** An object class that calls others through the active deployment, and lets the test look inside. */
export const observed = (Class) =>
  class extends Class {
    constructor(ctx) {
      super(ctx, OBJECT_ENV);
    }

    alarmTime() {
      return this.ctx.storage.getAlarm();
    }

    async ringAlarm() {
      await this.ctx.storage.deleteAlarm();
      await this.alarm();
    }

    allRows() {
      const { sql } = this.ctx.storage;
      const tables = sql.exec("SELECT name FROM sqlite_master WHERE type = 'table' AND substr(name, 1, 1) != '_'");
      return Object.fromEntries(
        tables.toArray().map(({ name }) => [name, sql.exec(`SELECT * FROM ${name}`).toArray()]),
      );
    }
  };

/** Makes the next run depend on its commands alone. */
export async function resetRuntime() {
  await runtime.abortAllDurableObjects();
  clock.now = START;
  logged.length = 0;
  Date.now = () => clock.now;
  console.log = (line) => logged.push(line);
  globalThis.fetch = async (url) =>
    url === PROVIDER.jwksUrl ? providerKeys() : new Response(null, { status: active.receiverStatus });
}

/** Each step has its own ids and deals, which stay the same when other steps are left out. */
export function seedRuntime(seed) {
  const random = seeded(`runtime ${seed}`);
  Math.random = () => random.int(1_000_000) / 1_000_000;
  crypto.getRandomValues = (bytes) => {
    for (let index = 0; index < bytes.length; index++) bytes[index] = random.int(256);
    return bytes;
  };
  crypto.randomUUID = () => Array.from({ length: 32 }, () => random.int(16).toString(16)).join("");
}

export class Deployment {
  /** By binding, what goes wrong with the calls that other objects make to it: `down`, `lossy` or `late`. */
  faults = new Map();
  receiverStatus = 200;
  /** The Worker's caches go with its settings. With a copy for each deployment, none reads another's leaderboard. */
  apps = { ...APPS };
  /** Every object that was ever called, with the time of its alarm. `stale` once that may have changed. */
  objects = new Map();
  #prefix = `${++deployments}:`;
  #lateCalls = [];
  #inFlight = 0;
  #env = envWith((binding, name) => this.stub(binding, name));

  call = caller((path, init) => this.fetch(path, init));

  activate() {
    active = this;
    return this;
  }

  fetch(path, init) {
    return worker.fetch(new Request(`http://api${path}`, init), this.#env);
  }

  stub(binding, name, fromObject = false) {
    const call = async (method, given) => {
      const fault = fromObject && this.faults.get(binding);
      // A call that opens a game is never late: nothing could tell it from a new request for a game since deleted.
      const opens = method === "inherit" || given[0]?.op === "createGame";
      // Two games of one millisecond may be listed in either order.
      if (opens) clock.now++;
      if (fault === "late" && !opens) this.#lateCalls.push({ binding, name, method, given: structuredClone(given) });
      if (fault === "late" || fault === "down") throw new Error("The call was lost.");
      const result = await this.#call(binding, name, method, given);
      if (fault === "lossy") throw new Error("The reply was lost.");
      return result;
    };
    return new Proxy(
      {},
      {
        get:
          (_stub, method) =>
          (...given) =>
            call(method, given),
      },
    );
  }

  /** Delivers the calls that their senders have given up on, the newest first. */
  async deliverLateCalls(only = BINDINGS) {
    const due = this.#lateCalls.filter(({ binding }) => only.includes(binding));
    this.#lateCalls = this.#lateCalls.filter((call) => !due.includes(call));
    for (const { binding, name, method, given } of due.reverse()) {
      await this.#call(binding, name, method, given);
      await this.idle();
    }
  }

  async mend() {
    this.faults.clear();
    this.receiverStatus = 200;
    await this.deliverLateCalls();
  }

  async evict() {
    await this.idle();
    await runtime.abortAllDurableObjects();
  }

  /** Waits until no object is calling another. */
  async idle() {
    do await scheduler.wait(0);
    while (this.#inFlight > 0);
  }

  /** Moves the clock, and rings each alarm on the way. They may be up to `lateMs` late, which saves many rings. */
  async advance(ms, lateMs = 0) {
    const end = clock.now + ms;
    for (let rings = 0; rings < 3000; rings++) {
      const [next] = await this.alarms();
      if (!next || next.alarm > end) {
        clock.now = end;
        return;
      }
      if (next.alarm > clock.now) clock.now = Math.min(end, Math.max(next.alarm, clock.now + lateMs));
      next.stale = true;
      await this.#real(next.binding, next.name).ringAlarm();
    }
    throw new Error("An alarm rings for ever.");
  }

  /** The objects that have an alarm, soonest first. */
  async alarms() {
    await this.idle();
    const objects = [...this.objects.values()];
    for (const object of objects.filter(({ stale }) => stale)) {
      object.stale = false;
      object.alarm = await this.#real(object.binding, object.name).alarmTime();
    }
    return objects.filter(({ alarm }) => alarm !== null).sort((one, other) => one.alarm - other.alarm);
  }

  /** Notes that an object has been called, or has had a message on a socket. */
  touch(binding, name) {
    this.objects.set(`${binding} ${name}`, { binding, name, stale: true });
  }

  /** An object's rows by table. Reading them runs none of its code. */
  rowsOf(binding, name) {
    return this.#real(binding, name).allRows();
  }

  async #call(binding, name, method, given) {
    this.#inFlight++;
    try {
      return await this.#real(binding, name)[method](...given);
    } finally {
      this.touch(binding, name);
      this.#inFlight--;
    }
  }

  #real(binding, name) {
    return env[binding].getByName(this.#prefix + name);
  }
}
