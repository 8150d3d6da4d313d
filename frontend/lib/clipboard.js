/** Copying, from a click. Plain http has no clipboard API, so the older way of copying a selection stands behind it. */

/**
 * Resolves to whether it worked, and leaves the field selected.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export async function copyField(field) {
  field.select();
  field.setSelectionRange(0, field.value.length);
  try {
    if (!navigator.clipboard) return document.execCommand("copy");
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/**
 * @param {string} value
 * @param {HTMLElement} button The one that was pressed, which keeps the focus.
 */
export async function copyText(value, button) {
  const field = Object.assign(document.createElement("textarea"), {
    className: "unseen",
    readOnly: true,
    value,
  });
  button.after(field);
  const isCopied = await copyField(field);
  field.remove();
  button.focus();
  return isCopied;
}

/**
 * Sends one of the site's addresses by the system's share sheet, or else puts it on the clipboard.
 * @param {string} path
 * @param {string} text Goes with it on the share sheet.
 * @param {HTMLElement} button The one that was pressed.
 * @returns {Promise<{outcome: "shared" | "copied" | "failed", url: string}>} A sheet that was closed counts as shared.
 */
export async function sendLink(path, text, button) {
  const url = (document.documentElement.dataset.originForOthers || location.origin) + path;
  try {
    if ("share" in navigator) {
      await navigator.share?.({ text, url });
      return { outcome: "shared", url };
    }
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return { outcome: "shared", url };
  }
  return { outcome: (await copyText(url, button)) ? "copied" : "failed", url };
}
