/** A revoked browser wipes its copy, and only then tells the server to treat it as a newcomer. */

import { SITE, storage } from "./ui/site.js";

storage.wipe();
await fetch(location.pathname, { method: "POST" });
const next = new URL(new URLSearchParams(location.search).get("next") ?? "", SITE).href;
const isStillThere = next.startsWith(SITE) && !next.startsWith(`${SITE}runs/`);
location.replace(`${isStillThere ? next : SITE}#afresh`);
