import type * as z from "zod";
import { LIMITS } from "../../contract/limits.js";
import type { FieldError } from "../../contract/types.js";
import { validationError } from "../api-error.js";
import { coerce } from "./coerce.js";

type Issue = z.core.$ZodIssue;
const WORDING = { error: issueMessage };

type Place = "body" | "parameters";

/** Returns the input in its declared shape, or throws an `invalid_request` that names each fault. */
export function validate<Output>(schema: z.ZodType<Output>, value: unknown, place: Place): Output {
  return validateExactly(schema, coerce(schema, value, place === "parameters"), place);
}

export function validateExactly<Output>(schema: z.ZodType<Output>, value: unknown, place: Place = "body"): Output {
  const parsed = schema.safeParse(value, WORDING);
  if (parsed.success) return parsed.data;

  // A misspelt field also shows up as a missing one; the typo is the more useful to read first.
  const issues = parsed.error.issues
    .flatMap(inMeantVariant)
    .filter((issue, index, all) => !measuresWrongType(issue, all[index - 1]));
  const ordered = [...issues.filter(isUnknownField), ...issues.filter((issue) => !isUnknownField(issue))];
  const limit = LIMITS.errorsPerProblem;
  throw validationError(
    ordered
      .slice(0, limit)
      .flatMap((issue) => fieldErrors(issue, place))
      .slice(0, limit),
  );
}

/** Where a value has the type of just one variant of a union, that variant's faults say the most. */
function inMeantVariant(issue: Issue): Issue[] {
  if (issue.code !== "invalid_union") return [issue];
  const isWrongType = ({ code, path }: Issue): boolean => code === "invalid_type" && path.length === 0;
  const [meant, ...others] = issue.errors.filter((faults) => !faults.some(isWrongType));
  return meant && others.length === 0 ? meant.map((one) => ({ ...one, path: [...issue.path, ...one.path] })) : [issue];
}

/** Zod goes on to measure a value of the wrong type, and would call text in place of a list too long a list. */
function measuresWrongType({ code, path }: Issue, before: Issue | undefined): boolean {
  const isSize = code === "too_big" || code === "too_small";
  return isSize && before?.code === "invalid_type" && toPointer(before.path) === toPointer(path);
}

export function isUnknownField(issue: Issue): issue is z.core.$ZodIssueUnrecognizedKeys {
  return issue.code === "unrecognized_keys";
}

function fieldErrors(issue: Issue, place: Place): FieldError[] {
  const paths = isUnknownField(issue) ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
  return paths.map((path) => ({
    ...(place === "body" ? { pointer: toPointer(path) } : { parameter: truncateName(path[0]) }),
    detail: place === "body" ? issue.message : issue.message.replace("Unknown field", "Unknown parameter"),
  }));
}

export function truncateName(name: unknown): string {
  const whole = String(name);
  if (whole.length <= LIMITS.quotedLength) return whole;
  return `${whole.slice(0, LIMITS.quotedLength).replace(/\p{Cs}$/u, "")}…`;
}

function toPointer(path: PropertyKey[]): string {
  return path.map((part) => `/${truncateName(part).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

const KINDS: Record<string, string> = {
  int: "a whole number",
  number: "a whole number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

export function issueMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as z.ZodObject).shape);
      return known.length > 0 ? `Unknown field. Use one of: ${known.join(", ")}.` : "Unknown field. Leave it out.";
    }
    case "invalid_type":
      return `${issue.input === undefined ? "Missing. " : ""}Give ${KINDS[issue.expected] ?? issue.expected}.`;
    case "invalid_value":
      return `Use one of: ${issue.values.join(", ")}.`;
    case "invalid_union":
      return "options" in issue && Array.isArray(issue.options)
        ? `Use one of: ${issue.options.join(", ")}.`
        : undefined;
    case "invalid_key":
      return `This name is not allowed. ${issue.issues[0]?.message}`;
    case "too_big":
      return `Use at most ${issue.maximum}${issue.origin === "array" ? " items" : ""}.`;
    case "too_small":
      if (issue.origin === "array" && issue.minimum === 1) return "Use at least one item.";
      return `Use at least ${issue.minimum}${issue.origin === "array" ? " items" : ""}.`;
    default:
      return undefined;
  }
}
