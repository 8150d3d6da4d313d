/** A set puzzle on the projector. */

import { mountProjector } from "../features/assignments/projector.js";
import { keepAwake } from "../features/race/keep-awake.js";
import { followPlayers } from "../features/switching/index.js";
import { find, setText } from "../lib/dom.js";
import { readJson } from "../lib/site.js";
import { gettext } from "../lib/text/gettext.js";

mountProjector(readJson("boot")).catch(() =>
  setText(find("[data-says]"), gettext("Check your connection, and try again.")),
);
keepAwake(true);
followPlayers();
