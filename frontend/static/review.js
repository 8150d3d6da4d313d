/** The review page. */

import { Client } from "./sync/client.js";
import { Link } from "./sync/link.js";
import { runToReview } from "./sync/resume.js";
import { Shelf } from "./sync/shelf.js";
import { mountReview, showGate } from "./ui/review/page.js";
import { readJson, SITE, storage } from "./ui/site.js";

const run = location.pathname.split("/").at(-3) ?? "";
const replica = runToReview(new Shelf(storage), run, readJson("boot"));
if (replica) {
  const link = new Link(SITE);
  mountReview(new Client(storage, link, replica, { isWatching: true }));
  link.start();
} else showGate("missing");
