/** Notices about saving and the like. They load with the first one, and take no focus. */

import { find, setAttributes, setText } from "../../lib/dom.js";
import { SITE_PATH } from "../../lib/site.js";
import { joinSentences } from "../../lib/text/formats.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";
import { isDiskFull } from "../../sync/sending/opening.js";

/** @import {Notice} from "../../sync/types.js" */

let dismissed = "";

/**
 * The server words a limit in the player's language. Its other refusals are for programmers, in English.
 * @param {{code: string, message: string}} refusal
 */
function refusalText({ code, message }) {
  if (code === "limit" || document.documentElement.lang === "en") return message;
  // Translators: "them" is the latest moves. %(code)s is a technical name, such as bad_message.
  return gettext("The server did not accept them (%(code)s).", { code });
}

/** @returns {Notice} */
const wayIn = () => ({
  kind: "onward",
  text: gettext("This site is by invitation. Your moves are kept on this device until you are in."),
  address: `${SITE_PATH}invitation/`,
  label: gettext("Come in"),
});

/** @param {Notice} notice */
function noticeText(notice) {
  switch (notice.kind) {
    case "forked":
      return ngettext(
        "This game went on somewhere else. Your %(count)s other move went into a copy.",
        "This game went on somewhere else. Your %(count)s other moves went into a copy.",
        notice.placements,
      );
    case "onward":
      return notice.text;
    case "refused":
      if (isDiskFull(notice))
        return gettext("No room on the disk. Your moves are kept; ask the site’s owner to free some space.");
      return joinSentences([gettext("Your latest moves are kept on this device only."), refusalText(notice)]);
    case "no-cookie":
      return gettext("Cookies are blocked, so your games stay on this device only.");
    case "erased":
      return gettext("This device was unlinked, or its data was deleted. It has started over.");
    case "other-rules":
      return gettext(
        "These rules came in a file, and differ from this site’s game of that name. Their scores are kept apart.",
      );
    case "lost":
      return gettext("Some of the latest moves were lost. This is the game as it was last saved.");
    default:
      return "";
  }
}

/** @param {Notice} notice */
export function showNotice(notice) {
  if (notice.kind === "refused" && notice.code === "uninvited") notice = wayIn();
  const banner = find(".notice");
  const words = noticeText(notice);
  if (!words || (words === dismissed && notice.kind !== "forked")) return;
  setText(find("p", banner), words);
  const copy = notice.kind === "forked" && `${SITE_PATH}runs/${notice.run}/`;
  const { address, label } =
    // Translators: The copy of the game.
    notice.kind === "onward" ? notice : { address: copy, label: gettext("Open it") };
  setAttributes(find("a", banner), { href: address, hidden: !address });
  setText(find("a", banner), label);
  find("button", banner).onclick = () => {
    dismissed = words;
    banner.hidden = true;
  };
  banner.hidden = false;
}
