import { readItem, writeItem } from "./store.js";

/** What one user or guest has chosen in this browser. There is none until they have answered. */
export interface PushChoice {
  isOn: boolean;
  /** What the server was last given, and when. */
  saved?: { id: string; endpoint: string; lang: string; at: number };
}

/** Whose notifications this browser gets from a deployment, and through which service worker's scope. */
export interface PushRecipient {
  owner: string;
  scope: string;
}

/** `owner` is that of `SavedSeats`. */
export const readChoice = (owner: string): PushChoice | null => readItem(`${owner} push`);

export const writeChoice = (owner: string, choice: PushChoice | null): void => writeItem(`${owner} push`, choice);

export const readRecipient = (api: string): PushRecipient | null => readItem(`${api} push-recipient`);

export const writeRecipient = (api: string, recipient: PushRecipient | null): void =>
  writeItem(`${api} push-recipient`, recipient);

/** A merge moves the guest's subscriptions to the user, so the choice follows, unless the user has one. */
export function moveChoice(guest: string, user: string): void {
  writeChoice(user, readChoice(user) ?? readChoice(guest));
  writeChoice(guest, null);
}
