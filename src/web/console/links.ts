import { html, type TemplateResult } from "lit/html.js";
import type { AppList, Game } from "../../contract/types.js";

/** A page's parameters are in the fragment, which no server sees. It never holds the key. */
export function linkTo(params: Record<string, string | null | undefined>): string {
  return `#${new URLSearchParams(Object.entries(params).filter((pair): pair is [string, string] => Boolean(pair[1])))}`;
}

/** The games of the key's first app, or with no app those that have none. */
export function gamesLink({ apps }: AppList): string {
  return linkTo({ games: "1", app: apps[0]?.id });
}

/** Goes to the page whose parameters are the form's fields. */
export function navigateByForm(event: SubmitEvent): void {
  event.preventDefault();
  location.hash = linkTo(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>);
}

/** A player's name, which leads to their page if they are a user. */
export function playerLink({ id, app }: Game, name: string, userId: string | null): TemplateResult {
  const label = html`<bdi><b>${name}</b></bdi>`;
  return app && userId ? html`<a href=${linkTo({ app, user: userId, seenIn: id })}>${label}</a>` : label;
}
