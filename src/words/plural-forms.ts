export const PLURAL_CATEGORIES = ["zero", "one", "two", "few", "many", "other"] as const;

/** A message that depends on `{count}`. A form that is missing gives way to `other`. */
export type PluralForms = Partial<Record<(typeof PLURAL_CATEGORIES)[number], string>> & { other: string };
