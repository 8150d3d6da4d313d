/** Adds what only the browser knows to a page or panel: its settings, its records and its time zone. */

import { CLEAN_RUNS_FOR_STAR, EMPTY_RECORD, mergeRecords } from "../../engine/rules/record.js";
import { findAll, setAttributes, setText } from "../../lib/dom.js";
import { loadModule } from "../../lib/load.js";
import { changeSettings, onSettingsChange, settings } from "../../lib/settings.js";
import { storage } from "../../lib/site.js";
import { dateFormat } from "../../lib/text/formats.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";
import { RecordBook } from "../../sync/records.js";
import { enableDataControls } from "../data/index.js";
import { enableFriends } from "../friends/index.js";
import { enableHabits } from "../habits/index.js";
import { enableCopyButtons } from "./copy.js";
import { enableQuestions } from "./questions.js";
import "../../lib/requests.js";

const dates = dateFormat({ dateStyle: "medium" });
const times = dateFormat({ dateStyle: "medium", timeStyle: "short" });

/** @param {HTMLElement} root */
export function enhance(root) {
  for (const time of findAll("time", root)) {
    const format = time.closest("[data-with-times]") ? times : dates;
    setText(time, format.format(new Date(time.getAttribute("datetime") ?? "")));
  }
  for (const element of findAll("[data-record]", root)) showRecord(element);
  for (const input of settingInputs()) {
    input.onchange = () =>
      changeSettings({ [input.name]: input.type === "radio" ? input.value : input.checked });
  }
  for (const picture of /** @type {HTMLInputElement[]} */ (findAll(".chooser input", root))) {
    picture.onchange = () => {
      for (const ways of findAll("[data-for-edition]", root))
        ways.hidden = ways.dataset.forEdition !== picture.value;
    };
    // On a page of its own, a picture can be tapped before this script has come.
    if (picture.checked) picture.dispatchEvent(new Event("change"));
  }
  showSettings();
  enableCopyButtons(root);
  enableQuestions(root);
  enableDataControls(root);
  enableFriends(root);
  enableHabits(root);
  for (const list of findAll("[data-opponents]", root))
    loadModule(() => import("../opponents/index.js")).then(({ markOpponents }) => markOpponents(list));
  for (const live of findAll("[data-feed]", root)) {
    loadModule(() => import("../feeds/index.js")).then(({ followFeed }) =>
      followFeed(live.dataset.feed ?? "", live),
    );
  }
}

/** @returns {HTMLInputElement[]} */
const settingInputs = () => findAll("[data-settings] input");

function showSettings() {
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("[data-export]"))) {
    link.search = `${new URLSearchParams({ settings: JSON.stringify(settings) })}`;
  }
  for (const input of settingInputs()) {
    const value = settings[/** @type {keyof typeof settings} */ (input.name)];
    input.checked = input.type === "radio" ? input.value === value : Boolean(value);
  }
}

onSettingsChange(showSettings);

/**
 * The browser may know more than the server did: moves on their way, or a record from before a cleared cookie.
 * @param {HTMLElement} element
 */
function showRecord(element) {
  const { record: edition = "", knownBest = 0, knownStars = "", knownClean = "" } = element.dataset;
  const [stars, clean] = [knownStars, knownClean].map((words) => words.split(" ").filter(Boolean));
  const known = {
    ...EMPTY_RECORD,
    mode_bests: { standard: Number(knownBest) },
    stars,
    clean: clean.map(Number),
  };
  const record = mergeRecords(known, new RecordBook(storage).get(edition));
  const cleanRuns = Math.min(record.clean.length, CLEAN_RUNS_FOR_STAR);
  const figures = {
    best: record.mode_bests.standard,
    "star-count": record.stars.length,
    "clean-count": cleanRuns,
  };
  for (const [name, value] of Object.entries(figures)) {
    for (const place of findAll(`[data-${name}]`, element)) setText(place, formatNumber(value));
  }
  if (element.matches("[data-if-played]")) element.hidden = record.stars.length === 0;
  for (const best of findAll("[data-if-best]", element)) best.hidden = figures.best === 0;
  if (figures.best > known.mode_bests.standard)
    for (const place of findAll("[data-standard-points]", element))
      setText(place, ngettext("%(count)s point", "%(count)s points", figures.best));
  for (const bar of findAll("[data-star] progress", element)) setAttributes(bar, { value: cleanRuns });
  for (const star of findAll("[data-star], [data-star-mark]", element)) {
    if (!record.stars.includes(star.dataset.star ?? star.dataset.starMark ?? "")) continue;
    setAttributes(star, { "data-earned": true });
    // Translators: Read out after the name of a star.
    for (const words of findAll(".unseen", star)) setText(words, gettext("earned"));
  }
}
