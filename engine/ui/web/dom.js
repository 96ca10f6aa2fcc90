// Making elements. A string becomes a text node, so nothing given here is ever read as markup.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | undefined>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes A string is its class.
 * @param {Child[]} children
 */
export function make(tag, attributes, ...children) {
  const all = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  return filled(document.createElement(tag), all, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {(event: MouseEvent) => void} onClick
 * @param {Child[]} children
 */
export function button(attributes, onClick, ...children) {
  const made = make("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * A sandboxed frame may forbid forms, and then sends no `submit`. Enter still clicks the button.
 * @param {HTMLElement} form
 * @param {() => void} onEntered
 */
export function whenEntered(form, onEntered) {
  form.querySelector("button")?.addEventListener("click", (event) => {
    event.preventDefault();
    onEntered();
  });
}

/** Words for a screen reader alone. @param {string} text */
export function unseen(text) {
  return make("span", "unseen", text);
}

/** One of the elements in page.html. @param {string} id */
export function part(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (part(id));
}

/** @param {string} selector */
export function every(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}
