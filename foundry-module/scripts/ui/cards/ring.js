/** @import * as P from "#protocol" */
/** @import { Stage } from "../site.js" */
import { ATTRIBUTES } from "../../systems/reading.js";
import { h } from "../dom.js";
import { cell } from "../state.js";
import { signed, t } from "../strings.js";
import { button, cautiousButton, hint, valueList, warning } from "../widgets.js";

/**
 * The row of scores with its ends joined, from which a run of six is picked.
 * @param {{id: string, name: string, row?: P.RowScore[]}} check
 * @param {Stage} stage
 * @param {(P.Sheet | null | undefined)[]} sheets Any that the pick might be written to.
 */
export function ring({ id, name, row = [] }, { link, place: where }, sheets) {
  const start = cell(`ring ${id}`, 0);
  const first = start.get();
  const run = ATTRIBUTES.map((_, step) => (first + step) % row.length);
  const places = row.map(({ score }, place) => {
    const radio = h("input", {
      type: "radio",
      name: `${where} ${id}`,
      checked: place === first,
      "aria-label": t("ring.start", { place: place + 1, score }),
      oninput: () => start.set(place),
    });
    const style = { "--angle": `${place / row.length}turn` };
    return h(
      "label.vr-ring-place",
      { style, "data-picked": run.includes(place) },
      radio,
      h("span", {}, score),
    );
  });
  const scores = run.map((place, step) => ({
    label: t(`attribute.${ATTRIBUTES[step]}`),
    value: `${row[place].score} (${signed(row[place].modifier)})`,
  }));
  const pick = () => link.request("pick", { check: id, start: first });
  const overwrites = sheets.some((sheet) => ATTRIBUTES.some((score) => sheet?.scores?.[score]));
  return h(
    "div.vr-stack.vr-picking",
    {},
    hint(t("ring.help")),
    h(
      "div.vr-ring",
      { role: "radiogroup", "aria-label": t("ring.title"), style: { "--places": `${row.length}` } },
      places,
      h("div.vr-ring-centre", { "aria-live": "polite" }, valueList(scores)),
    ),
    overwrites && warning(t("ring.overwrites", { name })),
    overwrites
      ? cautiousButton(t("ring.replace"), id, pick)
      : button(t("ring.take"), pick, { look: "primary" }),
  );
}
