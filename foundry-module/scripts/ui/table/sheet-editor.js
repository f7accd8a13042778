// One character's sheet, owners and lasting modifiers.
/** @import * as P from "#protocol" */
/** @import { Site } from "../site.js" */
/** @import { Form } from "../forms/fields.js" */
import { answerTo } from "../answers.js";
import { playerName } from "../cast.js";
import { h } from "../dom.js";
import { changesOf } from "../forms/edit.js";
import { editing } from "../forms/editing.js";
import { grid, showsError } from "../forms/fields.js";
import { at, mistake, valuesOf } from "../forms/values.js";
import { explain } from "../messages.js";
import { t } from "../strings.js";
import {
  bound,
  button,
  cautiousButton,
  fold,
  hint,
  labelled,
  section,
  textInput,
  ticked,
  unfolded,
  valueList,
  warning,
} from "../widgets.js";
import { modifiers } from "./modifiers.js";
import { tieButton } from "./monster.js";

/**
 * @param {Site} site
 * @param {string} id
 * @param {() => void} made Called once a new character is on the bridge.
 */
export function sheetEditor(site, id, made) {
  const { link } = site;
  const table = link.mirror;
  const character = table.castMember(id);
  const [fields, synced] = [table.info?.catalogue.sheet ?? [], character?.synced ?? undefined];
  const owners = Object.fromEntries(character?.owners.map((user) => [user, true]) ?? []);
  const current = { ...character?.entered, name: character?.name, owners };
  const { edit, typed, change, state, saving } = editing(id, current);
  const sheet = () => valuesOf(fields, typed, { beneath: synced });
  const derive = async () => link.request("derive", { sheet: sheet(), character: id });
  const answer = answerTo(`sheet ${id}`, [typed, table.revision], derive);
  /** @type {Form} */
  const form = { name: "sheet", table, typed, change, beneath: synced, error: answer?.error };
  const name = `${typed.name ?? ""}`;
  const save = async () => {
    if (!name.trim()) throw mistake(t("call.fillIn", { field: t("form.name") }), "name");
    const ticks = Object.entries(Object(typed.owners));
    if (character) {
      const changed = ticks.filter(([user, on]) => Boolean(on) !== user in owners);
      const renamed = "name" in edit.typed && { name: name.trim() };
      const changes = {
        owners: Object.fromEntries(changed),
        sheet: changesOf(fields, edit, synced),
      };
      return saving(link.request("edit_character", { character: id, ...renamed, ...changes }));
    }
    const identity = {
      id,
      name: name.trim(),
      owners: ticks.flatMap(([user, on]) => (on ? user : [])),
    };
    await saving(link.request("put_character", { character: { ...sheet(), ...identity } }));
    made();
  };
  const ruleSets = [...new Set(fields.flatMap((field) => field.rule_set ?? []))].map((game) =>
    fold(unfolded(`sheet ${game}`, true), table.game(game)?.title, () =>
      grid(
        fields.filter((field) => field.rule_set === game),
        form,
      ),
    ),
  );
  const nameBox = textInput(
    bound(name, (text) => change("name", text)),
    { readonly: Boolean(synced) },
  );
  const remove = () => link.request("delete_character", { character: id });
  return h(
    "div.vr-stack",
    { key: id, "data-form": "sheet" },
    synced && hint(t("sheet.synced")),
    character?.unread && warning(t("card.unread", { causes: character.unread.join(" ") })),
    labelled(t("form.name"), nameBox, { name: "sheet name" }),
    playedBy(form, Boolean(synced)),
    grid(
      fields.filter((field) => !field.rule_set),
      form,
    ),
    ruleSets,
    h(
      "div.vr-bar.vr-sticky",
      {},
      button(t("common.save"), save, { look: "primary" }),
      state,
      character && cautiousButton(t("common.delete"), id, remove),
    ),
    character && !synced && !character.owners.length && tieButton(site, character.entered),
    section(
      t("sheet.derived"),
      answer?.value && (valueList(answer.value.derived) || hint(t("sheet.nothingDerived"))),
      Boolean(form.error) &&
        (showsError(fields, form) ? hint(t("sheet.mendFirst")) : warning(explain(form.error))),
    ),
    section(
      t("modifier.title"),
      character ? modifiers(link, character) : hint(t("modifier.saveFirst")),
    ),
  );
}

/**
 * @param {Form} form
 * @param {boolean} disabled
 */
function playedBy({ table, typed, change }, disabled) {
  const owners = Object(at(typed, "owners"));
  const players = [...table.member.values()].filter(
    ({ role, revoked }) => role === "player" && !revoked,
  );
  const users = new Set([...players.map(({ user }) => user), ...Object.keys(owners)]);
  const ticks = [...users].map((user) => {
    const on = bound(Boolean(at(owners, user)), (now) =>
      change("owners", { ...owners, [user]: now }),
    );
    return ticked(playerName(table, user), on, { key: user, disabled });
  });
  return h(
    "fieldset",
    {},
    h("legend", {}, t("sheet.owners")),
    h("div.vr-row", {}, ticks),
    hint(t(ticks.length ? "sheet.noOwner" : "sheet.noPlayers")),
  );
}
