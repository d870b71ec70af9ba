import type { NewGame, NewPlayer } from "../contract/types.js";
import { resolveSetup, setupErrors } from "../engine/setup.js";
import { hookErrors } from "../outbox/webhooks/hook.js";
import type { Principal } from "../platform/principals.js";
import { isGuest, userOf } from "../platform/principals.js";
import { invalid, refuse } from "../platform/refusal.js";

/**
 * A request for a game as the engine takes it, or a refusal of what its schema cannot tell.
 * The Worker asks too, so that a refusal wakes no object.
 */
export function soundGame(given: NewGame, principal: Principal | undefined, allowLoopback: boolean): NewGame {
  const user = userOf(principal);
  if (given.metadata && principal?.kind !== "app") throw refuse("forbidden", "`metadata` takes an app's key.");
  if (given.invite?.length && (!principal?.app || (user && isGuest(user)))) {
    throw refuse("forbidden", "`invite` takes an app's key, or the token of a user who is no guest.");
  }
  const listed = (given.players ?? []).map((player, index) => {
    if (!user || index === 0 || player.bot) return soundPlayer(player, principal, `/players/${index}`);
    throw invalid([
      { pointer: `/players/${index}`, detail: "A user may add only bots. Use `invite`, or leave the seat open." },
    ]);
  });
  const players = user && !listed[0]?.userId ? [soundPlayer({}, user), ...listed] : listed;

  const request = { ...given, players };
  const setup = resolveSetup(request, "");
  const errors = setupErrors(setup, players);
  if (errors.length === 0) {
    errors.push(
      ...(given.webhooks ?? []).flatMap((hook, index) =>
        hookErrors(hook, setup.seats, allowLoopback, `/webhooks/${index}`),
      ),
    );
  }
  if (errors.length > 0) throw invalid(errors);
  return request;
}

/** A person sent with a user token is that user. `at` is their JSON Pointer within the body. */
export function soundPlayer(player: NewPlayer, principal: Principal | undefined, at = ""): NewPlayer {
  const user = userOf(principal);
  if (player.userId !== undefined && principal?.kind !== "app" && player.userId !== user?.id) {
    throw refuse("forbidden", "`userId` takes the key of the game's app. A user is seated by their own token.");
  }
  if (user && !player.bot) return { ...player, name: player.name ?? user.name, userId: user.id };
  if (player.name !== undefined || player.bot || player.userId !== undefined) return player;
  throw invalid([{ pointer: `${at}/name`, detail: "Give a name, or `bot` to seat a bot." }]);
}
