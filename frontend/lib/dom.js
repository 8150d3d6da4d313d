/** Small helpers for the page. */

/**
 * An element that the template is known to hold.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export const find = (selector, within = document) => /** @type {T} */ (within.querySelector(selector));

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export const findAll = (selector, within = document) =>
  /** @type {T[]} */ ([...within.querySelectorAll(selector)]);

/**
 * The nearest element around an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const closest = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * @param {string} tag
 * @param {string} className
 * @param {Parameters<typeof setAttributes>[1]} attributes
 */
export function create(tag, className = "", textContent = "", attributes = {}) {
  const element = Object.assign(document.createElement(tag), { textContent });
  setAttributes(element, { class: className || null, ...attributes });
  return element;
}

/**
 * Sets attributes that differ; false, null and undefined remove one.
 * @param {Element} element
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : value === false || value == null ? null : `${value}`;
    if (text === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/**
 * @param {string} tag
 * @param {Parameters<typeof setAttributes>[1]} attributes
 */
export function createSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  return element;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Sets CSS variables, which the Content-Security-Policy allows from script and not in markup.
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} variables
 */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, `${value}`);
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const wantsMotion = () => !reducedMotion.matches;

export const EASE_OUT = "cubic-bezier(.2,.8,.3,1)";
