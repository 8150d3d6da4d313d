/** The edition, the mode, the goal, and those numbers of a position that matter in this edition. */

import { hasCombos, inEdition, inMode, modesOf, rangesOf, withGoal } from "../../engine/study/study.js";
import { sendLink } from "../../lib/clipboard.js";
import { create, find, findAll } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { tell } from "../../lib/toast.js";
import { SEND_OUTCOMES } from "./words.js";

/** @import {Offered} from "../../engine/study/address.js" */
/** @import {Study} from "../../engine/study/study.js" */
/** @import {Editor} from "./page.js" */
/** @typedef {keyof ReturnType<typeof rangesOf>} Figure */

/** @type {Record<Figure, (study: Study) => boolean>} */
const MATTERS = {
  lines: ({ goal }) => goal === "lines",
  combo: (study) => !study.goal && hasCombos(study),
  grace: (study) => MATTERS.combo(study) && Boolean(study.edition.rules.streak_grace) && study.combo > 0,
  score: ({ goal, edition }) => !goal && edition.rules.tiers.length > 1,
};

/**
 * @param {Editor} editor
 * @param {Offered[]} offered
 * @returns {() => void} Draws them.
 */
export function mountFields(editor, offered) {
  /** @type {HTMLSelectElement[]} */
  const [edition, mode, goal] = [find("[name=edition]"), find("[name=mode]"), find("[name=goal]")];
  /** @type {HTMLInputElement[]} */
  const figures = findAll(".study-fields input");
  const send = find("[data-send-position]");

  edition.onchange = () => {
    const chosen = offered.find(({ revision }) => revision === edition.value);
    if (chosen) editor.goOn(inEdition(editor.study(), chosen.edition, chosen.revision));
  };
  mode.onchange = () => editor.edit(inMode(editor.study(), mode.value));
  goal.onchange = () => {
    editor.edit(withGoal(editor.study(), /** @type {Study["goal"]} */ (goal.value)));
    if (goal.value === "collect") find(".study .stage").scrollIntoView({ block: "nearest" });
  };
  for (const input of figures) {
    const name = /** @type {Figure} */ (input.name);
    input.oninput = () => {
      const [least, most] = rangesOf(editor.study().edition)[name];
      const value = Math.min(most, Math.max(least, Math.floor(input.valueAsNumber) || 0));
      editor.edit({ ...editor.study(), [name]: value });
    };
    input.onchange = () => (input.value = `${editor.study()[name]}`);
  }
  send.onclick = async () => {
    const text = gettext("How would you play this?");
    const { outcome, url } = await sendLink(location.pathname + location.search, text, send);
    if (outcome !== "shared") tell(SEND_OUTCOMES[outcome](url));
  };

  return () => {
    const study = editor.study();
    const [{ revision }, { rules }] = [study, study.edition];
    if (![...edition.options].some(({ value }) => value === revision))
      edition.append(
        create("option", "", gettext("%(edition)s (other rules)", { edition: rules.title }), {
          value: revision,
        }),
      );
    edition.value = revision;
    for (const option of mode.options)
      option.disabled = !modesOf(study.edition).some((each) => each === option.value);
    mode.value = study.mode;
    /** @type {HTMLElement} */ (mode.parentElement).hidden = Boolean(study.goal);
    goal.value = study.goal;
    send.hidden = Boolean(study.goal);
    for (const input of figures) {
      const name = /** @type {Figure} */ (input.name);
      const [min, max] = rangesOf(study.edition)[name];
      Object.assign(input, { min, max });
      if (input !== document.activeElement) input.value = `${study[name]}`;
      /** @type {HTMLElement} */ (input.parentElement).hidden = !MATTERS[name](study);
    }
  };
}
