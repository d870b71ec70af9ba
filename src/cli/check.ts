import { baseOf } from "../client/transport.js";
import { requireUrl } from "./admin.js";
import { CheckContext, STEPS } from "./check-steps.js";
import { EXIT, printable } from "./cli-error.js";
import { readFlags } from "./flags.js";

const STEP_MS = 20_000;

/** Tries a deployment as its users would, and says what to change where a step fails. */
export async function check(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(args, { "api-key": { type: "string" } }, 1);
  const url = baseOf(new URL(requireUrl(positionals[0], "check")));
  const apiKey = (values["api-key"] ?? process.env.TRASH_APP_KEY ?? process.env.TRASH_ADMIN_KEY)?.trim() || undefined;
  const trial = new CheckContext(url, apiKey);

  let passed = true;
  for (const { name, advice, run, required } of STEPS) {
    const began = performance.now();
    let note: unknown;
    try {
      note = await run(trial, AbortSignal.timeout(STEP_MS));
    } catch (error) {
      passed = false;
      const why =
        (error as Error).name === "TimeoutError"
          ? `Nothing came within ${STEP_MS / 1000} s.`
          : (error as Error).message;
      console.log(`FAIL  ${name}: ${printable(why)}\n      ${advice}`);
      if (required) break;
      continue;
    }
    console.log(
      note
        ? `skip  ${name}: ${printable(String(note))}`
        : `ok    ${name.padEnd(28)}${String(Math.round(performance.now() - began)).padStart(6)} ms`,
    );
  }
  return passed ? EXIT.ok : EXIT.notValid;
}
