import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { exportsOf } from "../../scripts/release/exports.js";
import { messageKeysOf } from "../../scripts/release/message-keys.js";
import { CONTRACT, PUBLISHED, withClosedSets } from "../support/contract.js";

const RELEASES = new URL("../fixtures/releases/", import.meta.url);
const PROSE = ["description", "summary", "example", "examples", "info", "tags"];
/** Null only in answer to a user token, which a program written against 1.0 does not send. */
const NULL_FOR_NEW_CALLERS = ["/components/schemas/CreatedGame/properties/hostToken/type"];
/** Sent only by clients, so it may gain other forms beside the released one. */
const REQUEST_UNIONS = ["/components/schemas/NewGame/properties/invite/items"];
const nameOf = (item) => (item?.in ? `${item.in} ${item.name}` : JSON.stringify(item?.$ref ?? item?.type ?? item));

/** Each way in which `now` takes something from a client written against `then`. */
function breaks(then, now, path = "") {
  if (NULL_FOR_NEW_CALLERS.includes(path) && String(now) === `${then},null`) return [];
  if (REQUEST_UNIONS.includes(path) && now.anyOf && !then.anyOf) return breaks(then, now.anyOf[0], path);
  if (path.endsWith("/requestBody/required") && now === false) return [];
  if (Array.isArray(then)) {
    return then.flatMap((item) => {
      const same = now?.find?.((other) => nameOf(other) === nameOf(item));
      return breaks(item, same, `${path}/${nameOf(item)}`);
    });
  }
  if (typeof then !== "object" || then === null || now === undefined) {
    const widened = (/\/max\w+$/.test(path) && !(now < then)) || (/\/min\w+$/.test(path) && !(now > then));
    return then === now || widened ? [] : [`${path} changed or is gone`];
  }
  const isFieldList = path.endsWith("/properties");
  // A request may come to demand less.
  const free = then.additionalProperties === false ? [...PROSE, "required"] : PROSE;
  const kept = Object.keys(then).filter((key) => isFieldList || !free.includes(key));
  return [...kept.flatMap((key) => breaks(then[key], now[key], `${path}/${key}`)), ...newDemands(then, now, path)];
}

function newDemands(then, now, path) {
  const demands = (part) => [
    ...(part.additionalProperties === false ? (part.required ?? []) : []),
    ...(part.parameters?.filter(({ required }) => required).map(nameOf) ?? []),
    ...Object.keys(part).filter((key) => /^((min|max)(imum|Length|Items)|pattern)$/.test(key)),
  ];
  return demands(now)
    .filter((demand) => !demands(then).includes(demand))
    .map((demand) => `${path} now demands ${demand}`);
}

it.each(readdirSync(RELEASES))("has only grown since release %s", (release) => {
  const released = JSON.parse(readFileSync(new URL(`${release}/openapi.json`, RELEASES), "utf8"));
  expect(breaks(withClosedSets(released), CONTRACT)).toEqual([]);
});

it("exports all that each release did", () => {
  const now = exportsOf(".");
  expect(now).toContain("./client GameClient.playMove");
  for (const release of readdirSync(RELEASES)) {
    const then = JSON.parse(readFileSync(new URL(`${release}/exports.json`, RELEASES), "utf8"));
    expect(then.filter((name) => !now.includes(name))).toEqual([]);
  }
});

it("has every message key and placeholder that a release had", async () => {
  const now = await messageKeysOf(".");
  expect(now).toEqual(expect.arrayContaining(["events.wins", "events.wins {name}", "rowsToGo {count}", "replay"]));
  const kept = readdirSync(RELEASES).map((release) => new URL(`${release}/message-keys.json`, RELEASES));
  const released = kept.filter(existsSync).flatMap((file) => JSON.parse(readFileSync(file, "utf8")));
  expect(released.filter((key) => !now.includes(key))).toEqual([]);
});

it.each(["Webhook", "AddedWebhook"])("leaves room in a %s for a later release's language", (name) => {
  expect(PUBLISHED.components.schemas[name].properties.text.anyOf).toContainEqual({ type: "string" });
});

describe("the comparison", () => {
  const breaksAfter = (edit) => {
    const copy = structuredClone(CONTRACT);
    edit(copy.components.schemas, copy.paths);
    return breaks(CONTRACT, copy);
  };

  it.each([
    ["a removed route", (_schemas, paths) => delete paths["/v1/health"]],
    ["a removed field", ({ Game }) => delete Game.properties.winner],
    ["a removed error code", ({ ErrorCode }) => ErrorCode.enum.pop()],
    ["a lowered limit", ({ NewPlayer }) => NewPlayer.properties.name.maxLength--],
    ["a newly required field", ({ NewWebhook }) => NewWebhook.required.push("secret")],
  ])("catches %s", (_what, edit) => expect(breaksAfter(edit)).toHaveLength(1));

  it("allows a new field, a new code and a raised limit", () => {
    const grow = ({ Game, ErrorCode, NewPlayer }) => {
      Game.properties.extra = { type: "string" };
      Game.required.push("extra");
      ErrorCode.enum.push("extra");
      NewPlayer.properties.name.maxLength++;
    };
    expect(breaksAfter(grow)).toEqual([]);
  });
});
