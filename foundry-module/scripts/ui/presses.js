// A double click, or a doubled or held key, counts as one press. The second half must reach
// nothing at all, since by then another control may lie under the pointer or hold the focus.
import { element, h } from "./dom.js";

/** The usual limit of a double click on Windows and macOS. */
export const DOUBLE_MS = 500;
export const PRESSABLE = "button, summary, [role=option], .vr-tick, .vr-ladder";

/**
 * Guard every control that `root` will ever hold.
 * @template {HTMLElement} Root
 * @param {Root} root
 */
export function guarded(root) {
  root.addEventListener(
    "click",
    (event) => {
      const control = /** @type {Element} */ (event.target).closest(PRESSABLE);
      if (control && event.detail) shield(event);
      else if (control?.localName === "button") holdKeys(control.ownerDocument);
    },
    { capture: true },
  );
  return root;
}

/**
 * Cover the spot of a click for a moment, or until the mouse moves on.
 * @param {MouseEvent} click
 */
export function shield({ view, clientX, clientY }) {
  const cover = element(h("div.veilroll-shield"));
  cover.onmousedown = (event) => event.preventDefault(); // Keeps the focus.
  cover.onpointerleave = ({ pointerType }) => pointerType === "mouse" && cover.remove();
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  view?.document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_MS);
}

/**
 * Ignore Enter and Space for a moment, or while held. Anything else shows that the user moved on.
 * @param {Document} within
 */
function holdKeys(within) {
  const until = performance.now() + DOUBLE_MS;
  const hold = new AbortController();
  const options = { capture: true, signal: hold.signal };
  for (const type of ["input", "pointerdown"]) {
    within.addEventListener(type, () => hold.abort(), options);
  }
  within.addEventListener(
    "keydown",
    (event) => {
      if (["Control", "Meta"].includes(event.key)) return;
      const doubled = event.repeat || performance.now() < until;
      if (!doubled || !["Enter", " "].includes(event.key)) return hold.abort();
      event.preventDefault();
      event.stopPropagation();
    },
    options,
  );
}
