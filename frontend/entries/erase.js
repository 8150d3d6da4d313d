/** A revoked browser wipes its copy, and only then asks for a new cookie. */

import { find } from "../lib/dom.js";
import { AS_PLAYER, SITE, storage } from "../lib/site.js";
import { backoff } from "../sync/backoff.js";
import { randomRunId } from "../sync/ids.js";

const { revoked = "", cookie, onward } = find("[data-revoked]").dataset;
// Anyone can make a link here that names some revoked device.
const isOurs = [cookie, storage.get("device")].includes(revoked);
// A tab that comes late must neither wipe what has been played since, nor be given a second new cookie.
if (isOurs && storage.get("erased")?.device !== revoked)
  storage.wipe({ erased: { device: revoked, secret: randomRunId() } });

for (let failures = 0; ; failures++) {
  const body = new URLSearchParams({ secret: storage.get("erased")?.secret ?? "" });
  // A site that keeps strangers out takes the mark as proof that this browser had a copy to erase.
  const address = `${location.pathname}?was=${revoked}`;
  const response = await fetch(address, { method: "POST", body, headers: AS_PLAYER }).catch(() => null);
  if (response?.ok) break;
  await new Promise((wake) => setTimeout(wake, backoff(failures)));
}
const next = new URL(new URLSearchParams(location.search).get("next") ?? "", SITE).href;
const isStillThere = next.startsWith(SITE) && !next.startsWith(`${SITE}runs/`);
// A key that was scanned has come along in the fragment.
const fragment = next === `${SITE}recover/` ? location.hash : isOurs && "#afresh";
location.replace(onward ?? `${isStillThere ? next : SITE}${fragment || ""}`);
