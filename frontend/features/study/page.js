/** Runs the study board: holds the study, keeps the address in step with it, and asks about it after each edit. */

import { fullRegions } from "../../engine/rules/board.js";
import { buildEdition } from "../../engine/rules/edition.js";
import { squaresOfRegions } from "../../engine/rules/regions.js";
import { queryOf, readQuery } from "../../engine/study/address.js";
import { Asker } from "../../engine/study/ask.js";
import { atPosition, chosenPieces, emptyStudy, painted } from "../../engine/study/study.js";
import { replaceAddress } from "../../lib/back.js";
import { closest, find, setAttributes } from "../../lib/dom.js";
import { readJson, SITE_PATH, storage } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { mountAnswer } from "./answer.js";
import { mountFields } from "./fields.js";
import { mountHand } from "./hand.js";
import { mountPainting } from "./painting.js";
import { UnderWay } from "./under-way.js";
import { faultText, fullText, helpText, troubleText } from "./words.js";

/** @import {EditionSpec} from "../../engine/rules/edition.js" */
/** @import {Fault} from "../../engine/study/address.js" */
/** @import {Study} from "../../engine/study/study.js" */

/**
 * @typedef {object} Editor What the page's parts are given.
 * @property {() => Study} study
 * @property {(study: Study) => void} sketch Shows an edit that is not finished, such as part of a stroke.
 * @property {(study: Study) => void} edit
 * @property {(study: Study) => void} goOn An edit that Back takes back.
 */

const UNDOS_KEPT = 200;
const ADDRESS_RETRY_MS = 1000;

export function mountStudy() {
  /** @type {{editions: {revision: string, rules: EditionSpec}[], other?: {revision: string, rules: EditionSpec}}} */
  const boot = readJson("boot");
  const offered = boot.editions.map(({ revision, rules }) => ({ revision, edition: buildEdition(rules) }));
  const [asker, underWay] = [new Asker(), new UnderWay()];
  /** What is on show, and the last finished edit. */
  let study = emptyStudy(offered[0].edition, offered[0].revision);
  let settled = study;
  /** @type {Study[]} */
  let undos = [];
  /** @type {Fault[]} */
  let faults = [];
  /** Counts the questions, so that an answer can tell whether it is still wanted. */
  let asked = 0;
  let addressRetry = 0;

  /** @type {Editor} */
  const editor = {
    study: () => study,
    sketch(next) {
      study = next;
      draw();
    },
    edit(next) {
      if (addressOf(next) !== addressOf(settled)) undos = [...undos.slice(1 - UNDOS_KEPT), settled];
      settle(next);
    },
    goOn(next) {
      // biome-ignore lint/style/noRestrictedGlobals: this entry is a page of its own, not a layer, so it outlasts a reload.
      history.pushState(history.state, "");
      editor.edit(next);
      hand.openIfEmpty();
    },
  };
  const painting = mountPainting(editor);
  const hand = mountHand(editor);
  const drawFields = mountFields(editor, offered);
  const answer = mountAnswer(painting.showAdvice, (end) => {
    editor.goOn(atPosition(study, end));
    hand.focus();
  });

  /** @param {Study} each */
  const addressOf = (each) =>
    `${SITE_PATH}study/${queryOf(each, !offered.some(({ revision }) => revision === each.revision))}`;

  /** Browsers refuse a burst of changes, as from a key that is held down. */
  function writeAddress() {
    clearTimeout(addressRetry);
    const address = addressOf(settled);
    try {
      replaceAddress(address);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
    if (location.pathname + location.search !== address)
      addressRetry = setTimeout(writeAddress, ADDRESS_RETRY_MS);
  }

  function readAddress() {
    clearTimeout(addressRetry);
    ({ study, faults } = readQuery(location.search + location.hash, offered, (revision) => {
      const rules = boot.other?.revision === revision ? boot.other.rules : storage.get(`rules:${revision}`);
      return rules ? buildEdition(rules) : undefined;
    }));
    [settled, undos] = [study, []];
    // A faulty address stays as it came, so that a reload tells the same story.
    if (faults.length === 0 && location.search) writeAddress();
    draw();
    hand.reset(faults.length === 0);
    respond();
  }

  /** @param {Study} next */
  function settle(next) {
    [study, settled, faults] = [next, next, []];
    writeAddress();
    draw();
    respond();
  }

  function draw() {
    asked++;
    asker.forget();
    answer.withdraw();
    painting.draw();
    hand.draw();
    drawFields();
    setAttributes(find("[data-undo]"), { "aria-disabled": `${undos.length === 0}` });
  }

  function respond() {
    const full = fullRegions(study.edition.regions, study.board);
    if (faults.length > 0) {
      const causes = faults.map((fault) => faultText(fault, study));
      return answer.notice([gettext("This address is not quite right."), ...causes], {
        label: gettext("Go on with this board"),
        act() {
          settle(study);
          hand.openIfEmpty();
        },
      });
    }
    if (full.length > 0) {
      const squares = [...squaresOfRegions(full)];
      painting.showAdvice({ marked: squares });
      const act = () => editor.edit(painted(study, squares, "empty"));
      return answer.notice(fullText(full), { label: gettext("Clear what is full"), act });
    }
    if (study.goal === "collect" && study.gems.length === 0)
      return answer.notice([gettext("Tap the squares that should have a gem.")]);
    if (chosenPieces(study).length > 0) return ask();
    answer.hide();
    asker.prepare(study).catch(() => {}); // The first question tries again.
  }

  function ask() {
    const question = ++asked;
    const caughtUp = underWay.catchUp();
    answer.wait();
    asker.ask(study, async ({ plans, grade, trouble }) => {
      await caughtUp;
      if (question !== asked) return;
      const games = underWay.holding(study);
      if (games.length > 0) {
        const act = () => {
          underWay.countAsHelp(games);
          ask();
        };
        const back = `${SITE_PATH}runs/${games[0].id}/`;
        answer.notice(helpText(games[0]), { label: gettext("Study as a hint"), act, back });
      } else if (plans) answer.showPlans(study, plans);
      else if (grade) answer.showGrade(study, grade);
      else if (trouble === "too-big") answer.notice([troubleText(trouble)]);
      else answer.notice([troubleText("not-loaded")], { label: gettext("Try again"), act: ask });
    });
  }

  function undo() {
    const earlier = undos.pop();
    if (!earlier) return;
    settle(earlier);
    hand.reset(true);
  }

  find("[data-undo]").onclick = undo;
  find("[data-clear]").onclick = () => {
    const { edition, revision, mode, goal, lines } = study;
    editor.edit({ ...emptyStudy(edition, revision), mode, goal, lines });
    hand.openIfEmpty();
  };
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
    if (!isUndo || closest(event, "input")) return;
    event.preventDefault();
    undo();
  });
  addEventListener("popstate", () => {
    if (location.pathname + location.search !== addressOf(settled)) readAddress();
  });
  // A game may have ended, or the network come back, while the player was away.
  const askAgain = () => document.hidden || study !== settled || !answer.hasNotice() || respond();
  document.addEventListener("visibilitychange", askAgain);
  addEventListener("online", askAgain);
  readAddress();
}
