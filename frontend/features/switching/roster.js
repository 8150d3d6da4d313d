/** The browser's players, as the server last listed them. They are kept for when it is out of reach. */

import { find, findAll } from "../../lib/dom.js";
import { SITE_PATH, storageOf } from "../../lib/site.js";

const ADDRESS = `${SITE_PATH}players/`;
const shared = storageOf("");

/** @param {string} html */
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/** @param {ParentNode} page */
const rowsIn = (page) => findAll("[data-handle]", page);

/** A new copy of each player's row. */
export const keptRows = () => rowsIn(parsed(shared.get("rows") ?? ""));

/** Rejects if the server is out of reach. */
export async function refreshRoster() {
  let page = await listing(fetch(ADDRESS));
  const listed = rowsIn(page).map((row) => row.dataset);
  for (const { dataset } of keptRows()) {
    const { handle = "", mark, name = "", picture = "" } = dataset;
    const now = listed.find((each) => each.handle === handle);
    if (now && now.mark === mark && (now.name || !name)) continue;
    const state = await (await fetch(`${SITE_PATH}data/afresh/state/?was=${mark}`)).json();
    if (state.revoked) {
      if (!now) storageOf(handle).wipe();
      continue;
    }
    // The cookies were cleared or the site was restored, and only this browser remembers them.
    const csrfmiddlewaretoken = find("[name=csrfmiddlewaretoken]", page).getAttribute("value") ?? "";
    const body = new URLSearchParams({ csrfmiddlewaretoken, action: "add", player: handle, name, picture });
    page = await listing(fetch(ADDRESS, { method: "POST", body }));
  }
  shared.set("rows", find(".faces", page).innerHTML);
}

/** @param {Promise<Response>} asked */
async function listing(asked) {
  const response = await asked;
  const page = parsed(await response.text());
  if (!response.ok || rowsIn(page).length === 0) throw new Error("that is no list of players");
  return page;
}
