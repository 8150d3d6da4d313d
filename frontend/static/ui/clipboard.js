/** Copying. Plain http has no clipboard API, so the older way of copying a selection stands behind it. */

/**
 * Resolves to whether it worked. Call it from a click.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const field = Object.assign(document.createElement("textarea"), {
      className: "unseen",
      readOnly: true,
      value: text,
    });
    document.body.prepend(field);
    field.focus({ preventScroll: true });
    field.setSelectionRange(0, text.length);
    const isCopied = document.execCommand("copy");
    field.remove();
    focused?.focus({ preventScroll: true });
    return isCopied;
  }
}
