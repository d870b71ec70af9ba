/** Messages by their dotted keys, each a text or its plural forms. */
export function flatten(messages, prefix = "") {
  return Object.fromEntries(
    Object.entries(messages).flatMap(([key, message]) =>
      typeof message === "string" || "other" in message
        ? [[prefix + key, message]]
        : Object.entries(flatten(message, `${prefix}${key}.`)),
    ),
  );
}

export function placeholdersOf(message) {
  return [...(message.other ?? message).matchAll(/\{(\w+)\}/g)].map(([, name]) => name).sort();
}
