/** Keeps a new key: as a picture, on paper, or in a password manager. */

import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/text/gettext.js";
import { tell } from "../../lib/toast.js";
import { saveFile } from "./save-file.js";

const [WIDTH, HEIGHT, FRAME, QR_SIDE] = [900, 860, 24, 440];

/** @param {HTMLElement} card */
export function enableKeyCard(card) {
  // Drawn at once, since a phone shares a file only straight after a press.
  const picture = pictureOf(card);
  find("[data-save-key]").onclick = async () => {
    const outcome = await saveFile(new File([await picture], "blockfit-key.png", { type: "image/png" }));
    if (outcome === "downloaded") tell(gettext("Your key is saved. Look in your downloads."));
  };
  find("[data-print-key]").onclick = () => print();
  // A browser may overlook a password that nobody typed, so it is asked outright where it can be.
  const Password = Reflect.get(window, "PasswordCredential");
  document.querySelector("[data-keep-key]")?.addEventListener("submit", () => {
    const id = find("[name=username]").getAttribute("value");
    if (Password)
      navigator.credentials.store(new Password({ id, password: card.dataset.key })).catch(() => {});
  });
  // Back must not show it to whoever has the device next.
  addEventListener("pagehide", () => find("main").replaceChildren());
  addEventListener("pageshow", ({ persisted }) => persisted && location.replace(location.href));
}

/**
 * @param {HTMLElement} card
 * @returns {Promise<Blob>}
 */
function pictureOf(card) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { borderTopColor, backgroundColor } = getComputedStyle(card);
  pen.fillStyle = borderTopColor;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.fillStyle = backgroundColor;
  pen.fillRect(FRAME, FRAME, WIDTH - 2 * FRAME, HEIGHT - 2 * FRAME);

  /** @type {(selector: string, size: number, y: number, text?: string) => void} */
  const write = (selector, size, y, text = find(selector, card).textContent ?? "") => {
    const { color, fontWeight, fontFamily, direction } = getComputedStyle(find(selector, card));
    const font = `${fontWeight} ${size}px ${fontFamily}`;
    Object.assign(pen, { fillStyle: color, font, direction, textAlign: "center" });
    pen.fillText(text, WIDTH / 2, y, WIDTH - 4 * FRAME);
  };
  write("h2", 48, 105);
  write(".key-letters", 64, 670, card.dataset.key);
  write(".key-address", 30, 735);
  write(".key-advice", 26, 790);

  const code = find(".qr-code", card);
  const squares = Number(code.getAttribute("viewBox")?.split(" ")[2]);
  const scale = Math.floor(QR_SIDE / squares);
  pen.translate(Math.round((WIDTH - scale * squares) / 2), 140 + Math.round((QR_SIDE - scale * squares) / 2));
  pen.scale(scale, scale);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, squares, squares);
  pen.stroke(new Path2D(find("path[stroke]", code).getAttribute("d") ?? ""));
  return new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));
}
