/**
 * The host's list of players. Nobody in it ever moves: a newcomer goes at the end, and one who has gone
 * keeps their place, crossed out, until the page is loaded again.
 */

import { closest, create, find, findAll, setAttributes, setText } from "../../../lib/dom.js";

/** Beyond this many, those who have gone are cleared away after all. */
const MOST_GONE = 100;
const SETTLING_MS = 300;

export class Roster {
  #list;
  #dialog = /** @type {HTMLDialogElement} */ (find("#chosen-player"));
  /** Where the list began on the page after the last update. */
  #top;
  #isShown = false;
  #settlesAt = 0;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
    this.#top = this.#measure();
    list.onclick = (event) => {
      const row = closest(event, "button")?.parentElement;
      if (row && !row.hasAttribute("data-gone") && !this.#isMisaimed(event)) this.#choose(row);
    };
    this.#dialog.onclick = (event) => {
      if (event.target === this.#dialog || closest(event, "[data-declines]")) this.#dialog.close();
    };
    // Not all that moves the list is an update: the phone may be turned, or a section opened.
    new ResizeObserver(() => {
      this.#top = this.#measure();
    }).observe(document.body);
  }

  /** @param {string | undefined} html The server's rows, if they have changed. */
  update(html) {
    if (html !== undefined) this.#merge(html);
    const wasShown = this.#isShown;
    this.#isShown = this.#list.offsetParent !== null;
    // The result has taken the list's place, and begins at the top.
    if (wasShown && !this.#isShown) scrollTo(0, 0);
    if (!this.#isShown) return;
    // What is above the list may have grown or shrunk.
    const top = this.#measure();
    const isInView = this.#top - scrollY < innerHeight;
    if (wasShown && Math.abs(top - this.#top) >= 1 && isInView) {
      // At the top of the page the controls matter more, so the list moves, and a tap on its way is dropped.
      if (scrollY > 0) scrollBy(0, top - this.#top);
      else this.#settlesAt = performance.now() + SETTLING_MS;
    }
    this.#top = top;
  }

  /** @param {MouseEvent} event With no count, it comes from a key or a screen reader, which cannot miss. */
  #isMisaimed(event) {
    return event.detail > 0 && event.timeStamp < this.#settlesAt;
  }

  #measure() {
    return this.#list.getBoundingClientRect().top + scrollY;
  }

  /** @param {string} html */
  #merge(html) {
    const sent = Object.assign(create("ul"), { innerHTML: html });
    const rows = new Map(findAll("li", sent).map((row) => [row.dataset.racer, row]));
    for (const row of findAll("li", this.#list)) {
      const current = rows.get(row.dataset.racer);
      rows.delete(row.dataset.racer);
      setAttributes(row, { "data-gone": !current });
      setAttributes(find("button", row), { "aria-disabled": !current && "true" });
      if (!current) continue;
      for (const tag of ["bdi", "small"]) {
        if (!find(tag, row).isEqualNode(find(tag, current))) find(tag, row).replaceWith(find(tag, current));
      }
    }
    this.#list.append(...rows.values());
    const gone = findAll("[data-gone]", this.#list);
    if (gone.length > MOST_GONE) for (const row of gone) row.remove();
  }

  /** @param {HTMLElement} row */
  #choose(row) {
    this.#dialog.querySelector("form")?.reset();
    for (const field of findAll("input[name=racer]")) setAttributes(field, { value: row.dataset.racer });
    for (const name of findAll("[data-chosen-name]")) setText(name, find("bdi", row).textContent ?? "");
    const team = row.querySelector("[data-team]")?.getAttribute("data-team");
    for (const choice of findAll("[name=team]", this.#dialog))
      setAttributes(choice, { "aria-pressed": `${choice.getAttribute("value") === team}` });
    find("[data-for-others]", this.#dialog).hidden = row.hasAttribute("data-own");
    this.#dialog.showModal();
  }
}
