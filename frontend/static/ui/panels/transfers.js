/** Shows how an import or export is going. Either carries on while the panel is closed or shows something else. */

import { gettext } from "../../text/gettext.js";
import { create, find, findAll, setAttributes, setText } from "../dom.js";
import { changeSettings } from "../settings.js";

/**
 * @typedef {object} Report
 * @property {string} words
 * @property {"upload" | "import" | "export"} [step] Absent once it is over.
 * @property {number} [percent]
 * @property {boolean} [isProblem]
 */

const POLL_MS = 500;
const DOUBLE_TAP_MS = 1000;
/** A cancelled download, or a proxy that gave up, leaves no word. */
const LONGEST_EXPORT_MS = 600_000;

/** @type {Report} */
let report = { words: "" };
let exportAskedAt = -Infinity;

const isImporting = () => report.step === "upload" || report.step === "import";
const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/** @param {ParentNode} root */
export function enableTransfers(root) {
  for (const section of findAll("[data-import-progress]", root)) {
    const { importProgress = "" } = section.dataset;
    /** @type {HTMLFormElement} */
    const form = find("form", section);
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!isImporting()) sendImport(form, importProgress);
    };
    /** @type {HTMLAnchorElement} */
    const link = find("[data-export]", section);
    link.onclick = (event) => {
      const isRepeat = report.step === "export" && performance.now() - exportAskedAt < DOUBLE_TAP_MS;
      if (isImporting() || isRepeat) event.preventDefault();
      else followExport(link, importProgress);
    };
    show(report);
  }
}

/** @param {Report} next */
function show(next) {
  const isNews = next.words !== report.words;
  report = next;
  const { words, step, percent, isProblem } = next;
  for (const section of findAll("[data-import-progress]")) {
    // The words change only with the step, so a screen reader is not read every percent.
    setText(find("[role=status]", section), isProblem ? "" : words);
    section.querySelector("[role=alert]")?.remove();
    if (isProblem) {
      const problem = create("p", "card problem", words);
      setAttributes(problem, { role: "alert" });
      section.append(problem);
    }
    setAttributes(find("progress", section), { hidden: !step, value: percent, "aria-label": words });
    for (const control of findAll("button, [data-export]", section))
      setAttributes(control, { "aria-disabled": isImporting() && "true" });
    if (isNews) section.scrollIntoView({ block: "nearest" });
    // An outcome is kept only until it has been seen.
    if (!step && !section.closest("dialog:not([open])")) report = { words: "" };
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string} progressAddress
 */
function sendImport(form, progressAddress) {
  // Unlike fetch, it says how much has been sent.
  const request = new XMLHttpRequest();
  const words = gettext("Sending your file…");
  request.upload.onprogress = ({ loaded, total }) =>
    show({ step: "upload", words, percent: (100 * loaded) / total });
  request.upload.onload = () => followImport(request, progressAddress);
  request.onloadend = () => {
    const outcome = outcomeOf(request.responseXML);
    if (!outcome.isProblem) form.reset();
    show(outcome);
  };
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(new FormData(form));
  show({ step: "upload", words, percent: 0 });
}

/**
 * @param {XMLHttpRequest} request
 * @param {string} address
 */
async function followImport(request, address) {
  const words = gettext("Importing your runs…");
  /** @type {number | undefined} */
  let percent;
  while (request.readyState !== request.DONE) {
    show({ step: "import", words, percent });
    await pause();
    const answer = await fetch(address)
      .then((response) => response.json())
      .catch(() => null);
    percent = answer?.percent ?? percent;
  }
}

/**
 * Takes up any settings that the import brought.
 * @param {Document | null} page What the form would have led to with no script.
 * @returns {Report}
 */
function outcomeOf(page) {
  /** @type {HTMLElement | null | undefined} */
  const said = page?.querySelector("main > .card[role], .empty > p");
  if (!said) {
    const words = gettext("The server did not answer the import. Try again: no run is ever added twice.");
    return { words, isProblem: true };
  }
  if (said.dataset.importedSettings) changeSettings(JSON.parse(said.dataset.importedSettings));
  return { words: said.textContent ?? "", isProblem: !said.matches("[role=status]") };
}

/**
 * The browser saves the file itself, and tells a page nothing. So the server sets a cookie as it answers.
 * @param {HTMLAnchorElement} link
 * @param {string} anyAddress Asked meanwhile, to notice a server that is out of reach.
 */
async function followExport(link, anyAddress) {
  const receipt = Math.random().toString(36).slice(2);
  const query = new URLSearchParams(link.search);
  query.set("receipt", receipt);
  link.search = `${query}`;
  exportAskedAt = performance.now();
  /** @type {Report} */
  const preparing = { step: "export", words: gettext("Preparing your export…") };
  show(preparing);
  for (;;) {
    await pause();
    const isReachable = await fetch(anyAddress).then(
      ({ ok }) => ok,
      () => false,
    );
    if (report !== preparing) return;
    const answer = document.cookie.match(`blockfit_receipt_${receipt}=([^;]*)`)?.[1];
    if (answer === "ok") return show({ words: gettext("Your export is ready. Look in your downloads.") });
    if (answer) return show({ words: decodeURIComponent(answer), isProblem: true });
    if (!isReachable)
      return show({ words: gettext("That needs the server, which is out of reach."), isProblem: true });
    if (performance.now() - exportAskedAt > LONGEST_EXPORT_MS) return show({ words: "" });
  }
}
