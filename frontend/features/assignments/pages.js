/** The pages of set puzzles: their pictures, the form that chooses them, and the leader's hardest board. */

import { drawBoardPicture, drawSquares } from "../../board/picture.js";
import { startingPosition } from "../../engine/rules/position.js";
import { find, findAll, setText } from "../../lib/dom.js";
import { ngettext } from "../../lib/text/gettext.js";
import { readSetBoard, wrongTurnText } from "./set-board.js";

/** @param {ParentNode} root */
function drawPictures(root) {
  for (const frame of findAll("[data-picture]:empty", root))
    if (!frame.closest("details:not([open])")) drawBoardPicture(frame, frame.dataset.picture ?? "");
}

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<string>} What is wrong with the first pasted puzzle that has no solution, or "".
 */
async function unsolvableIn(form) {
  const body = new FormData(form);
  body.set("when", "check");
  const { puzzles } = await (await fetch(form.action, { method: "POST", body })).json();
  for (const puzzle of puzzles) {
    const { edition, setup, solveFrom } = readSetBoard(puzzle);
    const { verdict } = await solveFrom(startingPosition(edition, 0, setup));
    if (verdict === "unsolvable") return puzzle.problem;
  }
  return "";
}

/** @param {HTMLFormElement} form */
function checkLinksBeforeSending(form) {
  const links = /** @type {HTMLTextAreaElement} */ (find("[name=links]", form));
  let isChecked = false;
  links.addEventListener("input", () => links.setCustomValidity(""));
  form.addEventListener("click", async (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    const { value } = links;
    if (!button || !value.trim() || isChecked) return;
    event.preventDefault();
    if (form.querySelector("[aria-busy]")) return;
    button.setAttribute("aria-busy", "true");
    // The server explains any other fault when the form is sent.
    const problem = await unsolvableIn(form).catch(() => "");
    button.removeAttribute("aria-busy");
    if (links.value !== value) return;
    links.setCustomValidity(problem);
    isChecked = true;
    button.click();
    isChecked = false;
  });
}

/** @param {HTMLElement} form */
function enablePicker(form) {
  /** @type {(selector: string, root: ParentNode) => HTMLInputElement[]} */
  const boxes = (selector, root) => findAll(selector, root);
  /** @param {EventTarget | null} [changed] */
  function follow(changed) {
    for (const row of findAll(".set-chapters > li", form)) {
      const [[whole], puzzles] = [boxes("[name=chapter]", row), boxes("[name=puzzle]", row)];
      if (changed === whole || (!changed && whole.checked))
        for (const box of puzzles) box.checked = whole.checked;
      whole.checked = puzzles.every((box) => box.checked);
      whole.indeterminate = !whole.checked && puzzles.some((box) => box.checked);
    }
    const links = new Set(boxes("[name=links]", form)[0].value.match(/[^\s,]+/g));
    const count = boxes("[name=puzzle]:checked", form).length + links.size;
    const tally = find("[data-chosen]", form);
    setText(tally, ngettext("%(count)s puzzle", "%(count)s puzzles", count));
    tally.classList.toggle("dangerous", count > Number(form.dataset.most));
  }
  form.addEventListener("input", ({ target }) => follow(target));
  form.addEventListener("toggle", () => drawPictures(form), true);
  addEventListener("pageshow", () => follow());
  follow();
}

/** @param {HTMLElement} card */
async function showWrongTurn(card) {
  const { edition, findWrongTurn } = readSetBoard(JSON.parse(card.dataset.boardData ?? ""));
  const turn = await findWrongTurn();
  if (!turn) return;
  const [slot, top, left] = turn.move;
  const { shape } = edition.pieces[turn.position.hand[slot] ?? ""];
  const marked = shape.flatMap((marks, row) =>
    [...marks].flatMap((mark, col) => (mark === "#" ? (top + row) * edition.size + left + col : [])),
  );
  drawSquares(find(".board-picture", card), turn.position.board, turn.position.targets, marked);
  setText(find("[data-wrong-turn]", card), wrongTurnText(turn));
}

/** The server sends a digit for each cell of the leader's table: its place in the page's template. */
function fillRows() {
  for (const { parentElement: row } of findAll("[data-cells] > :only-child")) {
    const cells = /** @type {HTMLTemplateElement} */ (find(".set-table template")).content.children;
    row?.append(...[...(row.dataset.cells ?? "")].map((digit) => cells[Number(digit)].cloneNode(true)));
  }
}

export function mountSetPages() {
  function drawHardest() {
    drawPictures(document);
    for (const card of findAll("[data-hardest]")) showWrongTurn(card);
  }
  drawHardest();
  fillRows();
  for (const form of /** @type {HTMLFormElement[]} */ (findAll("[data-picker]"))) {
    enablePicker(form);
    checkLinksBeforeSending(form);
  }
  for (const part of findAll("[data-part=hardest], tbody[data-part]"))
    new MutationObserver(part.matches("tbody") ? fillRows : drawHardest).observe(part, { childList: true });
}
