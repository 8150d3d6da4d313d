/** What the page says of a study: the coach's plans, the solver's verdict, or why there is neither. */

import { HAND_SIZE } from "../../engine/rules/deal.js";
import { setupOf } from "../../engine/study/study.js";
import { sendLink } from "../../lib/clipboard.js";
import { create, find, findAll, setAttributes, setText } from "../../lib/dom.js";
import { AGAIN, puzzleAddress } from "../../lib/open-puzzle.js";
import { joinSentences } from "../../lib/text/formats.js";
import { gettext } from "../../lib/text/gettext.js";
import { markText, reasonText } from "../../lib/text/reason-words.js";
import { tell } from "../../lib/toast.js";
import { afterText, gainText, gradeWords, leftText, planName, SEND_OUTCOMES, stepsText } from "./words.js";

/** @import {VisiblePosition} from "../../engine/coach/planner.js" */
/** @import {Grade} from "../../engine/study/grade.js" */
/** @import {StudiedPlan} from "../../engine/study/plans.js" */
/** @import {Study} from "../../engine/study/study.js" */
/** @import {Advice} from "./painting.js" */

/**
 * @param {(advice: Advice) => void} showAdvice
 * @param {(end: VisiblePosition) => void} playOn
 */
export function mountAnswer(showAdvice, playOn) {
  const [card, notice, spoken] = [find(".study-answer"), find(".study-notice"), find("[data-spoken]")];
  const [plansPart, gradePart] = [find(".study-plans"), find(".study-grade")];

  /** @param {HTMLElement | null} part Whichever had the focus hands it on, so that it is never lost. */
  function showOnly(part) {
    const hadFocus = notice.contains(document.activeElement);
    notice.hidden = part !== notice;
    card.hidden = !card.contains(part);
    if (hadFocus && notice.hidden)
      (card.hidden ? find(".study .board") : card).focus({ preventScroll: true });
    if (part === card) return;
    plansPart.hidden = part !== plansPart;
    gradePart.hidden = part !== gradePart;
    card.removeAttribute("aria-busy");
  }

  /** The last answer keeps its room, so that nothing jumps, but can be neither seen nor pressed. */
  function withdraw() {
    setAttributes(card, { "aria-busy": "true", "data-plan": null, "data-verdict": null });
    setText(spoken, "");
    find("button", notice).onclick = null;
  }

  /** @type {(study: Study, plans: StudiedPlan[], chosen: number) => void} */
  function choosePlan(study, plans, chosen) {
    const { placements, reason, isWhole, end } = plans[chosen];
    for (const [rank, button] of findAll(".study-tabs button").entries())
      setAttributes(button, { "aria-pressed": `${rank === chosen}` });
    const why =
      placements.length > 0 ? reasonText(study.edition, reason) : gettext("None of these pieces fits.");
    const after = isWhole ? afterText(study, plans[chosen], plans) : "";
    setText(find(".study-why"), why);
    setAttributes(find(".study-why"), { "data-of-first-move": isWhole });
    setText(find(".aside", plansPart), after);
    Object.assign(find("[data-play-on]"), { hidden: !isWhole, onclick: () => playOn(end) });
    showAdvice({ placements, marked: reason.marked });
    setText(
      spoken,
      joinSentences([stepsText(study, placements), why, markText(study.edition, reason), after]),
    );
  }

  return {
    withdraw,
    hide: () => showOnly(null),
    wait() {
      withdraw();
      showOnly(card);
    },
    hasNotice: () => !notice.hidden,

    /**
     * @param {string[]} sentences
     * @param {{label: string, act: () => void, back?: string}} [action]
     */
    notice([first, ...rest], action) {
      showOnly(notice);
      find("p", notice).replaceChildren(create("b", "", first), " ", joinSentences(rest));
      const button = find("button", notice);
      Object.assign(button, { textContent: action?.label ?? "", onclick: action?.act ?? null });
      setAttributes(find("a", notice), { hidden: !action?.back, href: action?.back });
      find(".choices", notice).hidden = !action;
    },

    /** @type {(study: Study, plans: StudiedPlan[]) => void} */
    showPlans(study, plans) {
      const [{ placements, isWhole }] = plans;
      const tabs = plans.map((plan, rank) => {
        const button = create("button", "", "", { type: "button", "data-repeats": true });
        const facts = [gainText(study, plan), leftText(study, plan)];
        button.append(create("b", "", planName(rank)));
        for (const fact of facts) button.append(" ", create("small", "", fact));
        button.onclick = () => choosePlan(study, plans, rank);
        return button;
      });
      find(".study-tabs").replaceChildren(...tabs);
      find(".study-tabs").hidden = !isWhole;
      choosePlan(study, plans, 0);
      showOnly(plansPart);
      setAttributes(card, { "data-plan": JSON.stringify(isWhole ? placements : null) });
    },

    /** @type {(study: Study, grade: Grade) => void} */
    showGrade(study, grade) {
      const [title, text] = gradeWords(grade);
      const address = puzzleAddress(study.revision, study.edition.rules, setupOf(study));
      const opening = grade.verdict === "solvable" ? grade.placements.slice(0, HAND_SIZE) : [];
      const send = find("[data-send]", gradePart);
      setText(find("h2", gradePart), title);
      setText(find("p", gradePart), text);
      find(".choices", gradePart).hidden = grade.verdict === "unsolvable";
      setAttributes(find("a", gradePart), { href: address + AGAIN });
      for (const field of findAll("[name=links]", gradePart)) setAttributes(field, { value: address });
      send.onclick = async () => {
        const { outcome, url } = await sendLink(address, gettext("Can you solve this puzzle?"), send);
        if (outcome !== "shared") tell(SEND_OUTCOMES[outcome](url));
      };
      showAdvice({ placements: opening });
      showOnly(gradePart);
      setAttributes(card, { "data-verdict": grade.verdict });
      setText(spoken, joinSentences([`${title}:`, text, stepsText(study, opening)]));
    },
  };
}
