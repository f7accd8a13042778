import { h } from "./dom.js";
import { inWords } from "./messages.js";
import { t } from "./strings.js";
import { button } from "./widgets.js";

/**
 * What went wrong out of sight. Each stays, for every GM, until one dismisses it.
 * @param {import("../link/link.js").Link} link
 */
export function notices(link) {
  const rows = [...link.mirror.notice.values()].map(({ id, text }) => {
    const dismiss = () => link.request("dismiss_notice", { notice_id: id });
    const close = button(t("common.dismiss"), dismiss, { look: "quiet" });
    return h("div.vr-notice", { key: id }, h("p", {}, inWords(text)), close);
  });
  return h("div.vr-notices", { "aria-live": "polite" }, rows);
}
