/** @import * as P from "#protocol" */
import { ATTRIBUTES } from "../../systems/reading.js";
import { h, redraw, uniqueId } from "../dom.js";
import { signed, t } from "../strings.js";
import { button, hint, valueList } from "../widgets.js";

/**
 * The row of scores with its ends joined, from which a run of six is picked.
 * @param {{id: string, row?: P.RowScore[]}} check
 * @param {import("../../link/link.js").Link} link
 */
export function ring({ id, row = [] }, link) {
  const name = uniqueId();
  const centre = h("div.vr-ring-centre", { "aria-live": "polite" });
  const places = row.map(({ score }, place) => {
    const label = t("ring.start", { place: place + 1, score });
    const radio = h("input", {
      type: "radio",
      name,
      key: `${id}-${place}`,
      "aria-label": label,
      checked: !place,
    });
    const element = h("label.vr-ring-place", {}, radio, h("span", {}, score));
    element.style.setProperty("--turn", `${place / row.length}turn`);
    return { radio, element };
  });
  const start = () => places.findIndex(({ radio }) => radio.checked);
  const show = () => {
    const run = ATTRIBUTES.map((_, step) => (start() + step) % row.length);
    places.forEach(({ element }, place) =>
      element.toggleAttribute("data-picked", run.includes(place)),
    );
    const scores = run.map((place, step) => ({
      label: t(`attribute.${ATTRIBUTES[step]}`),
      value: `${row[place].score} (${signed(row[place].modifier)})`,
    }));
    redraw(centre, valueList(scores));
  };
  const circle = h(
    "div.vr-ring",
    { role: "radiogroup", "aria-label": t("ring.title"), onchange: show },
    places.map(({ element }) => element),
    centre,
  );
  circle.style.setProperty("--places", `${row.length}`);
  queueMicrotask(show); // After a redraw has put back the place that was chosen.
  const pick = () => link.request("pick", { check: id, start: start() });
  return h(
    "div.vr-stack",
    {},
    hint(t("ring.help")),
    circle,
    button(t("ring.take"), pick, { look: "primary" }),
  );
}
