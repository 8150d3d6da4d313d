/** Tells the device that made a link when the other has used it, even if the panel has closed by then. */

import { findAll } from "../../lib/dom.js";
import { tell } from "../../lib/toast.js";

const POLL_MS = 2000;

/** Making a link cancels the one before. */
let followed = "";

/** @param {ParentNode} root */
export function followDeviceLink(root) {
  for (const card of findAll("[data-link-state]", root)) follow(card);
}

/** @param {HTMLElement} card */
async function follow(card) {
  const address = card.dataset.linkState ?? "";
  followed = address;
  /** @type {{state: "waiting" | "used" | "gone", news?: string}} */
  let link = { state: "waiting" };
  while (link.state === "waiting") {
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    if (followed !== address) return;
    if (document.hidden) continue;
    link = await fetch(address)
      .then((response) => response.json())
      .catch(() => link);
  }
  if (link.news) document.dispatchEvent(new Event("blockfit:data-changed"));
  // A link that no longer works must not stay on show.
  if (
    card.offsetParent &&
    !card.closest(".document")?.querySelector("dialog[open], progress:not([hidden])")
  ) {
    for (const onward of findAll("[data-link-outcome]", card)) onward.click();
  } else if (link.news) tell(link.news);
}
