import { html, type TemplateResult } from "lit/html.js";
import type { Summary, SummaryPage } from "../../contract/types.js";
import { bidiIsolate } from "../../words/format.js";
import type { Context } from "./context.js";
import { type Option, select } from "./controls.js";
import { linkTo } from "./links.js";
import { loadPagedList, type PagedList } from "./paged-list.js";
import { occupantOf } from "./seats.js";

const STATUSES = ["waiting", "playing", "finished", "cancelled"] as const;

export function statusOf(params: URLSearchParams): Summary["status"] | undefined {
  return STATUSES.find((one) => one === params.get("status"));
}

export function statusSelect(chosen: Summary["status"] | undefined): TemplateResult {
  return select("status", "Status", [["", "Any"], ...STATUSES.map((one): Option => [one, one])], chosen ?? "");
}

export function loadGames(
  context: Context,
  read: (cursor?: string) => Promise<SummaryPage>,
): Promise<PagedList<Summary>> {
  return loadPagedList(context, async (cursor) => {
    const page = await read(cursor);
    return [page.games.filter(({ id }) => !context.deletedGames.has(id)), page.nextCursor];
  });
}

export function gameList({ items, moreButton }: PagedList<Summary>): TemplateResult {
  return html`${items.length > 0 ? html`<ul>${items.map(gameItem)}</ul>` : html`<p>There is no such game.</p>`}${moreButton()}`;
}

function gameItem({ id, players, status, createdAt }: Summary): TemplateResult {
  const names = players
    .flatMap((player) => occupantOf(player) ?? [])
    .map(({ name, invitation }) => bidiIsolate(name) + (invitation ? ` (${invitation})` : ""));
  return html`<li><a href=${linkTo({ game: id })}>${names.join(", ") || "No players"}</a>
    <small>${status} · ${new Date(createdAt).toLocaleString()}</small></li>`;
}
