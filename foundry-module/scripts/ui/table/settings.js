/** @import { Site } from "../site.js" */
import { change as changeDraft } from "../call/actions.js";
import { adopting } from "../call/draft.js";
import { h } from "../dom.js";
import { changesOf } from "../forms/edit.js";
import { editing } from "../forms/editing.js";
import { grid } from "../forms/fields.js";
import { listOf, mistake } from "../forms/values.js";
import { LEVELS } from "../levels.js";
import { t } from "../strings.js";
import { button, cautiousButton, fold, section, unfolded } from "../widgets.js";

/**
 * The table's rule sets and numbers.
 * @param {Site} site
 */
export function ruleSettings(site) {
  const { link } = site;
  const { info } = link.mirror;
  if (!info) return undefined;
  const all = info.catalogue.settings;
  const fields = all.filter(({ rule_set: set }) => !set || info.settings.rule_sets.includes(set));
  const { edit, typed, change, state, saving } = editing("rules", info.settings);
  const form = { name: "rules", table: link.mirror, typed, change };
  const save = async () => {
    if (!listOf(typed.rule_sets).length) throw mistake(t("settings.noRuleSet"), "rule_sets");
    const settings = changesOf(fields, edit);
    await saving(link.request("configure", { settings, merge: true }));
    const level = LEVELS.find((each) => each === settings.disclosure);
    if (level) changeDraft(site, (draft, table) => adopting(draft, level, table));
  };
  const reset = () => {
    const blanks = all.filter(({ name }) => name !== "rule_sets").map(({ name }) => [name, null]);
    return saving(link.request("configure", { settings: Object.fromEntries(blanks) }));
  };
  const folds = fields
    .filter((field) => field.folded)
    .map((field) => fold(unfolded(`rules ${field.name}`), field.label, () => grid([field], form)));
  return section(
    t("settings.title"),
    h(
      "div.vr-stack",
      { "data-form": "rules" },
      grid(
        fields.filter((field) => !field.folded),
        form,
      ),
      folds,
      h(
        "div.vr-bar",
        {},
        button(t("settings.save"), save, { look: "primary" }),
        state,
        cautiousButton(t("settings.reset"), "", reset),
      ),
    ),
  );
}
