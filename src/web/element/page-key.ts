// The keys under which an element's seats are stored. They tell it from every other element on the site.

import { toHex } from "../../platform/random-hex.js";
import { shadowHostOf } from "./host.js";

export interface PageKeys {
  current: string;
  /** Release 1.1 did not tell apart elements with no id in shadow roots. */
  release11: string;
  /** Release 1.0 also left out the page's query. */
  release10: string;
}

/** Parameters that say how a visitor came to a page, and not which page it is. */
const TRACKING =
  /^(utm_|mc_|mtm_|pk_|_ga|_hs|hsa_)|clid$|^(_gl|gbraid|wbraid|gad_source|srsltid|igshid|mkt_tok|ref|ref_src|trash-game)$/i;

export async function pageKeysOf(element: Element): Promise<PageKeys> {
  const { pathname } = location;
  const inDocument = element.id || [...document.querySelectorAll("trash-game")].indexOf(element);
  const name = element.id || pathTo(element);
  const page = pathname + (await queryDigest());
  return { current: `${page}#${name}`, release11: `${page}#${inDocument}`, release10: `${pathname}#${inDocument}` };
}

/** Only elements with a shadow root are counted, so that a banner's `<div>` moves no position. */
function pathTo(element: Element): string {
  const peers = [...(element.getRootNode() as ParentNode).querySelectorAll(element.localName)];
  const name =
    element.id ||
    String(
      peers.filter((peer) => peer === element || peer.shadowRoot || peer.localName === "trash-game").indexOf(element),
    );
  const host = shadowHostOf(element);
  return host ? `${pathTo(host)} ${host.localName}>${name}` : name;
}

/** Hashed, as a query may hold a secret of the page's. */
async function queryDigest(): Promise<string> {
  const query = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => !TRACKING.test(name)));
  query.sort();
  if (!String(query)) return "";
  // The browser's SHA-256 costs no download, but a page on plain http does not have it.
  if (!crypto.subtle) return `?${(await import("../../platform/hashing.js")).digest(String(query))}`;
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify([String(query)])));
  return `?${toHex(new Uint8Array(hash, 0, 16))}`;
}
