// Views are plain values. `patch` is all that turns them into elements.

/**
 * @typedef {Record<string, unknown>} Properties
 * @typedef {{selector: string, properties: Properties, children: Child[]}} View
 * @typedef {View | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 * @typedef {Event & {currentTarget: HTMLInputElement}} Input
 */

/** @type {WeakMap<Node, {key: string, properties: Properties}>} */
const drawn = new WeakMap();
let handling = 0;

/**
 * Describe an element by a selector such as `p.vr-hint`. Strings become text, never markup.
 *
 * Properties are attributes, but for these: `on…` are listeners, `style` is an object, `ref` is
 * given the element after each patch, and `key` says which element it is if its place may change.
 * @param {string} selector
 * @param {Properties} [properties]
 * @param {Children} children
 * @returns {View}
 */
export function h(selector, properties = {}, ...children) {
  return { selector, properties, children };
}

/**
 * Make an element's children what the views say. One that is still wanted is kept and not moved,
 * so its focus, its caret and a press on it survive.
 * @param {Element} parent
 * @param {Child} children
 */
export function patch(parent, children) {
  const wanted = keyed(children);
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (key !== undefined && wanted.has(key)) kept.set(key, node);
    else remove(node);
  }
  let next = parent.firstChild;
  for (const [key, view] of wanted) {
    const node = kept.get(key) ?? create(view, parent.ownerDocument);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    update(node, key, view);
  }
}

/**
 * A view as an element that will not change.
 * @param {View} view
 */
export function element(view) {
  const holder = document.createElement("div");
  patch(holder, view);
  return /** @type {HTMLElement} */ (holder.firstChild);
}

/** Whether one of a view's listeners is running, so that what changes is the user's own doing. */
export function inListener() {
  return handling > 0;
}

/**
 * With no key, a child goes by its place, in which children left out still count.
 * @param {Child} child
 * @param {Map<string, View | string>} found
 */
function keyed(child, place = "", found = new Map()) {
  if (Array.isArray(child)) {
    child.forEach((each, number) => keyed(each, `${place}.${number}`, found));
  } else if (typeof child === "object" && child) {
    const key = `${child.selector} ${child.properties.key ?? place}`;
    found.set(found.has(key) ? `${key} ${place}` : key, child);
  } else if (child || child === 0) {
    found.set(place, `${child}`);
  }
  return found;
}

/**
 * @param {View | string} view
 * @param {Document} within
 */
function create(view, within) {
  if (typeof view === "string") return within.createTextNode(view);
  const [tag, ...classes] = view.selector.split(".");
  const made = within.createElement(tag);
  made.classList.add(...classes);
  return made;
}

/**
 * The keyboard must not be sent back to the top of the page.
 * @param {ChildNode} node
 */
function remove(node) {
  const parent = node.parentElement;
  if (parent && node.contains(node.ownerDocument?.activeElement ?? null)) {
    if (!parent.hasAttribute("tabindex")) parent.tabIndex = -1;
    parent.focus({ preventScroll: true });
  }
  node.remove();
}

/**
 * @param {ChildNode} node
 * @param {string} key
 * @param {View | string} view
 */
function update(node, key, view) {
  const before = drawn.get(node)?.properties ?? {};
  const properties = typeof view === "string" ? {} : view.properties;
  drawn.set(node, { key, properties });
  if (typeof view === "string") {
    if (node.nodeValue !== view) node.nodeValue = view;
    return;
  }
  const target = /** @type {HTMLInputElement} */ (node);
  for (const name in before) if (!(name in properties)) assign(target, name, undefined);
  for (const name in properties) {
    if (properties[name] !== before[name]) assign(target, name, properties[name]);
  }
  patch(target, view.children);
  // The user changes these two, and a select's value needs its options to be there.
  const { value, checked, ref } = properties;
  if (value !== undefined && target.value !== value) target.value = `${value}`;
  if (checked !== undefined) target.checked = Boolean(checked);
  if (typeof ref === "function") ref(target);
}

/**
 * @param {HTMLElement} target
 * @param {string} name
 * @param {unknown} value
 */
function assign(target, name, value) {
  if (name.startsWith("on")) {
    target.addEventListener(name.slice(2), dispatch);
  } else if (name === "style") {
    for (const pair of Object.entries(value ?? {})) target.style.setProperty(...pair);
  } else if (name === "value" && target.localName === "option") {
    target.setAttribute(name, `${value}`);
  } else if (["key", "ref", "value", "checked"].includes(name)) {
    return;
  } else if (value === undefined || value === null || value === false) {
    target.removeAttribute(name);
  } else {
    target.setAttribute(name, value === true ? "" : `${value}`);
  }
}

/**
 * The listener is the one last drawn, so it acts on what is on screen.
 * @param {Event} event
 */
function dispatch(event) {
  const listener = drawn.get(/** @type {Node} */ (event.currentTarget))?.properties[
    `on${event.type}`
  ];
  if (typeof listener !== "function") return;
  handling++;
  try {
    listener(event);
  } finally {
    handling--;
  }
}
