import type { NewGame } from "../contract/types.js";
import { resolveSetup, setupErrors } from "../engine/setup.js";
import { hookErrors } from "../outbox/webhooks/hook.js";
import { invalid } from "../platform/refusal.js";

/** What is wrong with a new game that its schema cannot tell. The Worker asks too, so that a refusal wakes no object. */
export function requireSoundGame(request: NewGame, allowLoopback: boolean): void {
  const { players = [], webhooks = [] } = request;
  const setup = resolveSetup(request, "");
  const errors = setupErrors(setup, players);
  if (errors.length === 0) {
    errors.push(
      ...webhooks.flatMap((hook, index) => hookErrors(hook, setup.seats, allowLoopback, `/webhooks/${index}`)),
    );
  }
  if (errors.length > 0) throw invalid(errors);
}
