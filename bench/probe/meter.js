// Counts every billed thing in every object. They all share one isolate here, and so this module.

import { AsyncLocalStorage } from "node:async_hooks";

export const billed = {
  rowsWritten: 0,
  alarmWrites: 0,
  rowsRead: 0,
  objectRequests: 0,
  socketMessages: 0,
  workerRequests: 0,
  /** Those of `objectRequests` that another object made. */
  objectCalls: 0,
  /** Requests from an object to the outside, whose answers it waits for. */
  fetches: 0,
  /** How long objects have stayed awake for their timers, on the pretended clock. */
  timerMs: 0,
};

/** Null until `pretend`. Then the clock moves by `tick`, which also rings the alarms. */
let alarms = null;
let lead = 0;

/** The name of the object whose code is running. */
const running = new AsyncLocalStorage();
/** The objects' pending timers, by their ids. */
const timers = new Map();

function watchTimersAndFetches() {
  const { setTimeout, clearTimeout, fetch } = globalThis;
  globalThis.setTimeout = (work, ms) => {
    const object = running.getStore();
    const id = setTimeout(() => {
      if (timers.delete(id)) billed.timerMs += ms;
      work();
    }, ms);
    if (object) timers.set(id, { object, dueAt: Date.now() + ms });
    return id;
  };
  globalThis.clearTimeout = (id) => {
    timers.delete(id);
    clearTimeout(id);
  };
  globalThis.fetch = (...given) => {
    if (running.getStore()) billed.fetches++;
    return fetch(...given);
  };
}

/** Each object stays awake until its last timer, or until `until`. */
function countTimers(until) {
  const awakeUntil = new Map();
  for (const [id, { object, dueAt }] of timers) {
    awakeUntil.set(object, Math.max(awakeUntil.get(object) ?? 0, Math.min(dueAt, until)));
    if (dueAt <= until) timers.delete(id);
  }
  for (const time of awakeUntil.values()) billed.timerMs += Math.max(0, time - Date.now());
}

/** Slow games are played in no time, and each server deals the same seeds. */
export function pretend() {
  alarms = new Map();
  watchTimersAndFetches();
  const [now, random] = [Date.now, crypto.getRandomValues.bind(crypto)];
  Date.now = () => now() + lead;
  let seeds = 0;
  crypto.getRandomValues = (bytes) => {
    if (bytes.length !== 32) return random(bytes);
    new DataView(bytes.buffer).setUint32(0, ++seeds);
    return bytes;
  };
}

export async function tick(env, { ms }) {
  const until = Date.now() + ms;
  countTimers(until);
  for (;;) {
    const [due] = [...alarms].filter(([, time]) => time <= until).sort(([, one], [, other]) => one - other);
    if (!due) break;
    const [binding, name] = due[0].split(" ");
    lead += Math.max(0, due[1] - Date.now());
    alarms.delete(due[0]);
    await env[binding].getByName(name).ring();
  }
  lead += Math.max(0, until - Date.now());
}

/** A cursor has counted its reads only once it has been read. */
const cursors = [];
function countReads() {
  for (const cursor of cursors.splice(0)) billed.rowsRead += cursor.rowsRead;
}

/** Each call takes a stub of its own, so counting stubs counts calls. */
function countingCalls(env) {
  const counting = (namespace) => ({
    getByName(...given) {
      billed.objectCalls++;
      return namespace.getByName(...given);
    },
  });
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value?.getByName ? counting(value) : value]),
  );
}

/** One for all objects, so that it adds nothing to a game's measured heap. */
let objectEnv = null;

export function metered(Plain, binding) {
  class Metered extends Plain {
    constructor(ctx, env) {
      const { storage } = ctx;
      const name = `${binding} ${ctx.id.name}`;
      const exec = storage.sql.exec.bind(storage.sql);
      storage.sql.exec = (...query) => {
        const cursor = exec(...query);
        billed.rowsWritten += cursor.rowsWritten;
        if (cursors.push(cursor) === 1) queueMicrotask(countReads);
        return cursor;
      };
      if (alarms) {
        storage.getAlarm = async () => {
          billed.rowsRead++;
          return alarms.get(name) ?? null;
        };
        storage.setAlarm = async (time) => {
          billed.alarmWrites++;
          alarms.set(name, time);
        };
      }
      objectEnv ??= countingCalls(env);
      super(ctx, objectEnv);
    }

    ring() {
      return this.alarm();
    }
  }

  for (const method of Object.getOwnPropertyNames(Plain.prototype).filter((name) => name !== "constructor")) {
    const item = method.startsWith("webSocket") ? "socketMessages" : "objectRequests";
    Metered.prototype[method] = function (...given) {
      billed[item]++;
      return running.run(`${binding} ${this.ctx.id.name}`, () => Plain.prototype[method].apply(this, given));
    };
  }
  return Metered;
}
