/** The pieces still to come: the hands that fit beside the goal, and a dialog with all of them. */

import { drawPiece } from "../../board/pieces.js";
import { HAND_SIZE } from "../../engine/rules/deal.js";
import { piecesToCome } from "../../engine/rules/setup.js";
import { closest, create, setAttributes, setText } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { gettext, ngettext } from "../../lib/text/gettext.js";
import { handNames } from "../../lib/text/words.js";

/** @import {Game} from "../../play/game.js" */

/** @param {Game} game */
export function comingText({ edition, run }) {
  const pieces = handNames(edition, piecesToCome(run));
  return pieces && gettext("Still to come: %(pieces)s.", { pieces });
}

/**
 * @param {HTMLElement} holder
 * @param {Game} game
 */
function drawHands(holder, game) {
  const ids = piecesToCome(game.run);
  const hands = Array.from({ length: Math.ceil(ids.length / HAND_SIZE) }, (_, index) => {
    const hand = create("span", "coming-hand");
    const own = ids.slice(index * HAND_SIZE, (index + 1) * HAND_SIZE);
    hand.append(...own.map((id) => drawPiece(game.edition.pieces[id])));
    return hand;
  });
  setAttributes(holder, { role: "img", "data-coming": ids.join(" "), "aria-label": comingText(game) });
  holder.replaceChildren(...hands);
}

/** @param {HTMLElement} hands They shrink if even the first has no room. */
function fit(hands) {
  hands.style.removeProperty("--fit");
  const wanted = hands.firstElementChild?.getBoundingClientRect().width ?? 0;
  const room = hands.getBoundingClientRect().width;
  if (wanted > room) hands.style.setProperty("--fit", `${room / wanted}`);
}

/**
 * @param {Game} game
 * @param {HTMLElement} row Where they go.
 * @returns {() => void} Draws them.
 */
export function mountComing(game, row) {
  const [coming, hands] = [create("div", "coming"), create("div", "coming-hands")];
  // Translators: Beside the pieces that are still to come. Very short.
  const label = create("span", "coming-label", gettext("Next"), { "aria-hidden": "true" });
  const seeAll = create("button", "quiet", "", { type: "button", "aria-haspopup": "dialog" });
  coming.append(label, hands, seeAll);
  row.append(coming);
  new ResizeObserver(() => fit(hands)).observe(coming);

  const dialog = document.createElement("dialog");
  const [body, list] = [create("div", "question"), create("div", "coming-list")];
  const heading = create("h2", "", gettext("Still to come"), { id: "coming-title" });
  const [header, close] = [create("header", "coming-header"), create("button", "quiet")];
  setAttributes(close, { "aria-label": gettext("Close") });
  close.append(createIcon("close"));
  header.append(heading, close);
  setAttributes(dialog, { "aria-labelledby": heading.id });
  body.append(header, list);
  dialog.append(body);
  document.body.append(dialog);
  dialog.onclick = (event) => void ((event.target === dialog || closest(event, "button")) && dialog.close());
  seeAll.onclick = () => {
    drawHands(list, game);
    dialog.showModal();
  };

  return () => {
    const ids = piecesToCome(game.run);
    coming.hidden = ids.length === 0;
    if (hands.dataset.coming === ids.join(" ")) return;
    // Another tab has played on.
    dialog.close();
    drawHands(hands, game);
    label.hidden = ids.length > HAND_SIZE;
    seeAll.hidden = !label.hidden;
    // Translators: A small button that shows the pieces still to come.
    setText(seeAll, ngettext("Next %(count)s", "Next %(count)s", ids.length));
    fit(hands);
  };
}
