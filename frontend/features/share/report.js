/** What a link's sender sees of the player who took it: the result unless they say no, and a name if they send one. */

import { create, setAttributes, setText } from "../../lib/dom.js";
import { loadFile } from "../../lib/load.js";
import { isolate } from "../../lib/text/formats.js";
import { gettext } from "../../lib/text/gettext.js";
import { keeping } from "../../play/kept-extras.js";
import { postFromEnding } from "./post.js";

/** @import {Extras} from "../../sync/types.js" */
/** @import {Game} from "../../play/game.js" */

/** @param {string} sender */
export const willSeeWords = (sender) =>
  sender
    ? gettext("%(name)s will see your result.", { name: isolate(sender) })
    : gettext("Your friend will see your result.");

/**
 * @param {Game} game
 * @param {string} sender
 * @param {Required<Extras>["report"]} given
 */
export function createReport(game, sender, given) {
  const report = { ...given };
  loadFile("features/share/challenge.css");
  const form = create("form", "name-row report-name");
  const field = /** @type {HTMLInputElement} */ (create("input"));
  setAttributes(field, {
    name: "name",
    value: report.suggestion,
    dir: "auto",
    autocomplete: "nickname",
    enterkeyhint: "send",
    placeholder: gettext("Your name (optional)"),
    "aria-label": gettext("Your name (optional, up to 24 characters)"),
  });
  // Translators: A button beside a name field: tell the challenge's sender who took it. Two or three words.
  const send = create("button", "", gettext("Send name"), { type: "submit" });
  form.append(field, send);
  const [choice, told] = [create("div", "report-choice"), create("p")];
  const toggle = create("button", "", "", { type: "button", "aria-live": "polite" });
  choice.append(told, toggle);
  let isAnswered = false;

  function draw() {
    const named = gettext("Your friend sees your result, from %(name)s.", { name: isolate(report.name) });
    const shown = report.name ? named : willSeeWords(sender);
    setText(told, report.isShown ? shown : gettext("Only you see your result."));
    setText(toggle, report.isShown ? gettext("Keep it private") : gettext("Send my result"));
  }

  /** @type {(button: HTMLElement, isShown: boolean, name: string) => Promise<boolean>} */
  async function change(button, isShown, name) {
    const fields = { action: isShown ? "send" : "withdraw", name };
    if ((await postFromEnding(game, button, report.address, fields)) === null) return false;
    Object.assign(report, { isShown, name });
    game.note(keeping({ ...game.extras, report }));
    draw();
    game.refresh();
    return true;
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!(await change(send, true, field.value.trim()))) return;
    isAnswered = true;
    // Translators: The player's name has gone to the challenge's sender.
    game.say(gettext("Sent."));
  };
  toggle.onclick = () => change(toggle, !report.isShown, "");
  draw();
  return {
    choice,
    offer: () =>
      report.isShown && !report.name && !isAnswered ? { importance: 100, element: form } : undefined,
  };
}
