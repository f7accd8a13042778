// Drawing views again when what they read has changed.
/** @import { Child } from "./dom.js" */
import { inListener, patch } from "./dom.js";
import { guarded, PRESSABLE } from "./presses.js";
import { noting, watch } from "./state.js";

const LONGEST_PRESS_MS = 1500;
/** One request's news comes as several frames, and a steward passes them on before it draws. */
const GATHERING_MS = 16;

/** @typedef {{view: () => Child, read: Set<string>, stale: boolean, lazy: boolean}} Mount */

/** @type {WeakMap<HTMLElement, Mount>} */
const mounts = new WeakMap();
/** @type {Set<WeakRef<HTMLElement>>} Foundry drops a chat message's element without a word. */
const roots = new Set();
/** @type {Set<string>} */
const changed = new Set();
/** @type {(() => void)[]} */
const afterDrawing = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let heldUntil = 0;

watch((name) => {
  changed.add(name);
  schedule();
});

/**
 * Keep an element showing a view.
 * @param {HTMLElement} root
 * @param {() => Child} view
 * @param {{lazy?: boolean}} [options] A lazy one is drawn only while it is in the page.
 */
export function mount(root, view, { lazy = false } = {}) {
  mounts.set(root, { view, read: new Set(), stale: true, lazy });
  roots.add(new WeakRef(root));
  root.addEventListener("pointerdown", hold, { capture: true });
  draw();
  return guarded(root);
}

/**
 * Once the screen shows the present state, give the keyboard to the control with that `data-name`.
 * @param {string} name
 * @param {(control: HTMLInputElement) => void} [then]
 */
export function focusOn(name, then) {
  withElement(name, (control) => {
    control.focus();
    then?.(/** @type {HTMLInputElement} */ (control));
  });
}

/**
 * @param {string} name Of a text box.
 * @param {number[]} span In code points, as the bridge counts. A box counts UTF-16 units.
 */
export function selectSpan(name, span) {
  withElement(name, (found) => {
    const box = /** @type {HTMLTextAreaElement} */ (found);
    const [start, end] = span.map((place) => [...box.value].slice(0, place).join("").length);
    // A box scrolls to its caret when it takes the focus, but not to a selection.
    box.setSelectionRange(start, start);
    box.focus();
    box.setSelectionRange(start, end);
  });
}

/**
 * @param {string} name
 * @param {(found: HTMLElement) => void} work
 */
export function withElement(name, work) {
  afterDrawing.push(() => {
    const found = [...roots].map((root) => named(root.deref(), name)).find(Boolean);
    if (found) work(found);
  });
  schedule();
}

/**
 * @param {Element | null | undefined} root
 * @param {string} name
 * @returns {HTMLElement | null | undefined}
 */
export function named(root, name) {
  return root?.querySelector(`[data-name="${CSS.escape(name)}"]`);
}

export function draw() {
  clearTimeout(timer);
  timer = undefined;
  const names = [...changed];
  changed.clear();
  for (const held of roots) {
    const root = held.deref();
    const mounted = root && mounts.get(root);
    if (!mounted) roots.delete(held);
    else drawOne(root, mounted, names);
  }
  for (const work of afterDrawing.splice(0)) work();
}

/**
 * @param {HTMLElement} root
 * @param {Mount} mounted
 * @param {string[]} names
 */
function drawOne(root, mounted, names) {
  mounted.stale ||= names.some((name) => mounted.read.has(name));
  if (!mounted.stale) return;
  if (mounted.lazy && !root.isConnected) return patch(root, []);
  mounted.stale = false;
  const [view, read] = noting(mounted.view);
  mounted.read = read;
  patch(root, view);
}

/** The user's own doing shows before their next key. News is gathered, and waits out a press. */
function schedule() {
  if (inListener()) queueMicrotask(draw);
  else timer ??= setTimeout(drawUnlessHeld, GATHERING_MS);
}

function drawUnlessHeld() {
  const left = heldUntil - performance.now();
  if (left > 0) timer = setTimeout(drawUnlessHeld, left);
  else draw();
}

/**
 * Nothing moves between a press and its release, or the release would land on something else.
 * @param {PointerEvent} event
 */
function hold({ target, view }) {
  if (!(/** @type {Element} */ (target).closest(PRESSABLE))) return;
  heldUntil = performance.now() + LONGEST_PRESS_MS;
  const press = new AbortController();
  const release = () => {
    press.abort();
    heldUntil = 0;
    clearTimeout(timer);
    timer = setTimeout(drawUnlessHeld);
  };
  for (const type of ["pointerup", "pointercancel"]) {
    view?.addEventListener(type, release, { capture: true, signal: press.signal });
  }
}
