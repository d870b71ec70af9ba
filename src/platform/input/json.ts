import { LIMITS } from "../../contract/limits.js";
import { type Refusal, refuse } from "../refusal.js";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function tooLarge(): Refusal {
  return refuse("body_too_large", `Send at most ${LIMITS.bodyBytes} bytes.`);
}

/** Reads a body as UTF-8 JSON, whatever its Content-Type claims. */
export function parseJsonBytes(bytes: Uint8Array): unknown {
  const [first, second] = bytes;
  if (first === 0xff || first === 0xfe || first === 0 || second === 0) {
    throw refuse("malformed_json", "The body looks like UTF-16. Send it as UTF-8.");
  }
  if (first === 0x1f && second === 0x8b) {
    throw refuse("malformed_json", "The body looks gzipped. Send it as plain UTF-8 JSON.");
  }
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    throw refuse("malformed_json", "The body looks like a legacy encoding such as Windows-1252. Send it as UTF-8.");
  }
  return parseJsonText(text);
}

/** An empty text counts as `{}`. */
export function parseJsonText(raw: string): unknown {
  // trim() also drops a byte order mark.
  const text = raw.trim();
  if (text === "") return {};
  try {
    return JSON.parse(text);
  } catch {
    throw refuse("malformed_json", diagnose(text));
  }
}

const LOOKALIKES: [RegExp, string][] = [
  [/^--.*\r?\ncontent-disposition:/i, "looks like a multipart form. Send JSON instead."],
  [/^[\w.%[\]+-]+=/, 'looks like a form. Send JSON instead, such as {"name":"Ana"}.'],
  [/^'|[{[,:]\s?'/, "looks like it uses single quotes. JSON needs double quotes."],
  [/[{[,:]\s?[“”„‘’]/, "looks like it uses curly quotes. JSON needs straight double quotes."],
  [/^\{\s*[a-z_]\w*\s*:/i, "looks like it has unquoted names; a shell may have eaten the double quotes."],
  [/,\s*[}\]]/, "looks like it has a trailing comma. Remove it."],
  [/(^|[\s,{[])\/[/*]/, "looks like it has a comment. JSON allows none."],
  [/^```/, "looks like a Markdown code block. Send only what is inside it."],
  [/^</, "looks like XML or HTML. Send JSON instead."],
];

function diagnose(text: string): string {
  const advice = LOOKALIKES.find(([pattern]) => pattern.test(text))?.[1];
  return `The body ${advice ?? "is not valid JSON. Check its quotes, commas and brackets."}`;
}
