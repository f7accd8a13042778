import { h } from "./dom.js";
import { focusOn } from "./screen.js";
import { cell } from "./state.js";
import { t } from "./strings.js";
import { bound, button, labelled, textInput } from "./widgets.js";

const copied = cell("link copied", "");

/**
 * A link that signs someone in. It is blurred, since the screen may be shared.
 * @param {string} label
 * @param {string} address
 */
export function linkBox(label, address) {
  const copy = () =>
    focusOn("link made", (box) => {
      box.select();
      // `navigator.clipboard` is missing on plain-http pages.
      if (box.ownerDocument.execCommand("copy")) copied.set(address);
      focusOn("copy link");
    });
  const box = textInput(
    bound(address, () => {}),
    { readonly: true, class: "vr-blurred" },
  );
  const word = t(copied.get() === address ? "common.copied" : "common.copy");
  return h(
    "div.vr-row",
    {},
    labelled(label, box, { name: "link made" }),
    button(word, copy, { "data-name": "copy link" }),
  );
}
