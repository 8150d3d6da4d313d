/** Shows how an import or export is going. Either carries on while the panel is closed or shows something else. */

import { create, find, findAll, setAttributes, setText } from "../../lib/dom.js";
import { outOfReach } from "../../lib/requests.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { AS_PLAYER } from "../../lib/site.js";
import { gettext } from "../../lib/text/gettext.js";
import { chooseLanguage } from "./language.js";
import { saveFile } from "./save-file.js";
import { hasUnsentMoves, untilMovesAreSent } from "./unsent-moves.js";

/** @import {Settings} from "../../lib/settings.js" */

/**
 * @typedef {object} Report
 * @property {string} words
 * @property {boolean} [isUnderWay]
 * @property {number} [percent]
 * @property {boolean} [isProblem]
 * @property {Partial<Settings> & {language?: string}} [settings] An imported file's, to be offered.
 * @property {File} [file] An export that waits to be saved.
 * @property {boolean} [lacksMoves] Whether that file was made before the server had every move.
 */

const POLL_MS = 500;
/** A transfer may take minutes, so it is given up only when the server has said nothing for this long. */
const SILENCE_MS = 30_000;

/** @type {Report} */
let report = { words: "" };

/** @param {ParentNode} root */
export function enableTransfers(root) {
  for (const section of findAll("[data-import-progress]", root)) {
    const { importProgress = "" } = section.dataset;
    /** @type {HTMLFormElement} */
    const form = find("form", section);
    nameChosenFile(form);
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!report.isUnderWay) sendImport(form, importProgress);
    };
    /** @type {HTMLAnchorElement} */
    const link = find("[data-export]", section);
    link.onclick = (event) => {
      event.preventDefault();
      if (!report.isUnderWay) fetchExport(link.href, importProgress);
    };
    show(report);
  }
}

/** @param {HTMLFormElement} form */
function nameChosenFile(form) {
  /** @type {HTMLInputElement} */
  const input = find("[type=file]", form);
  function showName(name = "") {
    setText(find(".file-name", form), name);
    // The browser's own complaint would be in its language.
    input.setCustomValidity(name ? "" : gettext("Choose a file first."));
  }
  input.onchange = () => showName(input.files?.[0]?.name);
  form.onreset = () => showName();
  showName(input.files?.[0]?.name);
}

/** @param {Report} next */
function show(next) {
  const isNews = next.words !== report.words;
  report = next;
  const { words, isUnderWay, percent, isProblem } = next;
  for (const section of findAll("[data-import-progress]")) {
    // The words change only with the step, so a screen reader is not read every percent.
    setText(find("[role=status]", section), isProblem ? "" : words);
    section.querySelector("[role=alert]")?.remove();
    if (isProblem) {
      const problem = create("p", "card problem", words, { role: "alert" });
      section.append(problem);
    }
    setAttributes(find("progress", section), { hidden: !isUnderWay, value: percent, "aria-label": words });
    for (const control of findAll("form button, [data-export]", section))
      setAttributes(control, { "aria-disabled": isUnderWay && "true" });
    showOffers(section, next);
    if (isNews) section.scrollIntoView({ block: "nearest" });
    // An outcome is kept only until it has been seen.
    if (!isUnderWay && !section.closest("dialog:not([open])")) report = { words: "" };
  }
}

/**
 * @param {HTMLElement} section
 * @param {Report} outcome
 */
function showOffers(section, { settings: { language, ...offered } = {}, file, lacksMoves = false }) {
  const isUnlike =
    (language && language !== document.documentElement.lang) ||
    Object.entries(offered).some(([name, value]) => Reflect.get(settings, name) !== value);
  find("[data-settings-offer]", section).hidden = !isUnlike;
  find("[data-settings-offer] button", section).onclick = () => {
    changeSettings(offered);
    if (language) chooseLanguage(language);
    show({ words: gettext("This browser now has the file’s settings.") });
    find("form button", section).focus();
  };
  const saving = find("[data-file-offer]", section);
  saving.hidden = !file;
  saving.onclick = () => file && save(file, lacksMoves);
}

/**
 * Unlike fetch, an XMLHttpRequest says how much has been sent.
 * @param {XMLHttpRequest} request
 * @param {string} progressAddress Asked meanwhile, which also shows whether the server is still there.
 * @param {FormData} [body]
 * @param {(percent: number) => void} onPercent
 */
async function send(request, progressAddress, body, onPercent = () => {}) {
  let [silence, poll] = [0, 0];
  function noteSignOfLife() {
    clearTimeout(silence);
    silence = setTimeout(() => request.abort(), SILENCE_MS);
  }
  async function ask() {
    const answer = await fetch(progressAddress)
      .then((response) => response.json())
      .catch(() => null);
    if (isOver) return;
    if (answer) noteSignOfLife();
    if (answer?.percent != null) onPercent(answer.percent);
    poll = setTimeout(ask, POLL_MS);
  }
  let isOver = false;
  for (const direction of [request, request.upload]) direction.addEventListener("progress", noteSignOfLife);
  noteSignOfLife();
  poll = setTimeout(ask, POLL_MS);
  for (const header of Object.entries(AS_PLAYER)) request.setRequestHeader(...header);
  request.send(body);
  await new Promise((resolve) => request.addEventListener("loadend", resolve));
  isOver = true;
  for (const timer of [silence, poll]) clearTimeout(timer);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} progressAddress
 */
async function sendImport(form, progressAddress) {
  const request = new XMLHttpRequest();
  /** @type {(words: string) => (percent?: number) => void} */
  const step = (words) => (percent) => show({ words, percent, isUnderWay: true });
  const [sending, importing] = [step(gettext("Sending your file…")), step(gettext("Importing your games…"))];
  request.upload.onprogress = ({ loaded, total }) => sending((100 * loaded) / total);
  request.upload.onload = () => importing();
  request.open("POST", form.action);
  request.responseType = "document";
  sending(0);
  await send(request, progressAddress, new FormData(form), importing);

  const said = wordsIn(request.responseXML);
  const unanswered = gettext("The server did not answer the import. Try again: no game is ever added twice.");
  if (!said?.matches("[role=status]"))
    return show({ words: said?.textContent ?? unanswered, isProblem: true });
  form.reset();
  show({ words: said.textContent ?? "", settings: JSON.parse(said.dataset.importedSettings ?? "{}") });
  document.dispatchEvent(new Event("blockfit:data-changed"));
}

/**
 * @param {Document | null} page What a form or link would have led to with no script.
 * @returns {HTMLElement | null | undefined}
 */
const wordsIn = (page) => page?.querySelector("main > .card[role], .empty > p");

/**
 * Left to itself, a browser would show no wait, and would save an error page as the file.
 * @param {string} address
 * @param {string} progressAddress
 */
async function fetchExport(address, progressAddress) {
  const request = new XMLHttpRequest();
  request.open("GET", address);
  request.responseType = "blob";
  if (hasUnsentMoves()) show({ words: gettext("Saving your latest moves first…"), isUnderWay: true });
  const lacksMoves = !(await untilMovesAreSent());
  show({ words: gettext("Preparing your export…"), isUnderWay: true });
  await send(request, progressAddress);

  const name = request.getResponseHeader("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  if (request.status === 200 && name)
    return save(new File([request.response], name, { type: "application/json" }), lacksMoves);
  const page = new DOMParser().parseFromString((await request.response?.text()) ?? "", "text/html");
  show({ words: wordsIn(page)?.textContent ?? outOfReach(), isProblem: true });
}

/**
 * @param {File} file
 * @param {boolean} lacksMoves
 */
async function save(file, lacksMoves) {
  const outcome = await saveFile(file);
  const waiting = outcome === "downloaded" || outcome === "shared" ? {} : { file, lacksMoves };
  if (lacksMoves) {
    const words = gettext(
      "This export lacks moves that have not reached the server yet. Export again once they are saved.",
    );
    show({ words, isProblem: true, ...waiting });
  } else if (outcome === "downloaded")
    show({ words: gettext("Your export is ready. Look in your downloads.") });
  else if (outcome === "shared") show({ words: gettext("Your export has been handed over.") });
  else show({ words: gettext("Your export is ready."), ...waiting });
}
