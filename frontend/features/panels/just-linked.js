/** Tells a newly linked device so, once. */

import { SITE_PATH } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { tell } from "../../lib/toast.js";

// biome-ignore lint/suspicious/noDocumentCookie: Safari 15.4 has no cookieStore.
document.cookie = `blockfit_linked=; max-age=0; path=${SITE_PATH}`;
tell(gettext("This device is linked. Your games and stars are here."));
