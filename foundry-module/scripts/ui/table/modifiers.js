// One character's lasting modifiers, and the form that adds one.
/** @import * as P from "#protocol" */
/** @import { Link } from "../../link/link.js" */
import { Refusal } from "../../link/link.js";
import { h } from "../dom.js";
import { explain } from "../messages.js";
import { cell, emptyCell } from "../state.js";
import { plain, signed, t } from "../strings.js";
import {
  bound,
  button,
  filledIn,
  fold,
  inlineForm,
  labelled,
  part,
  textInput,
  ticked,
  unfolded,
  warning,
} from "../widgets.js";

const BLANK = { name: "", value: "", turns: "", secret: true, kinds: /** @type {string[]} */ ([]) };

/**
 * @param {Link} link
 * @param {P.GmCharacter} character
 */
export function modifiers(link, { id: character, modifiers: held = [] }) {
  const draft = cell(`modifier for ${character}`, BLANK);
  const typed = draft.get();
  /** @type {import("../state.js").Cell<{of: typeof BLANK, message: string} | undefined>} */
  const clash = emptyCell(`clash for ${character}`);
  const add = async (name = typed.name.trim(), replace = false) => {
    const modifier = {
      ...typed,
      name,
      value: /** @type {never} */ (typed.value),
      turns: /** @type {never} */ (typed.turns),
    };
    try {
      await link.request("put_modifier", { character, modifier, replace });
      draft.step((now) => (now === typed ? BLANK : now));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "refused")) throw error;
      clash.set({ of: typed, message: explain(error) });
    }
  };
  const kinds = (link.mirror.info?.catalogue.kinds ?? []).filter((kind) => kind.modifiable ?? true);
  const tick = (/** @type {P.KindForm} */ { kind, title }) => {
    const others = typed.kinds.filter((other) => other !== kind);
    const set = (/** @type {boolean} */ on) =>
      draft.set({ ...typed, kinds: on ? [...others, kind] : others });
    return ticked(title, bound(typed.kinds.includes(kind), set), { key: kind });
  };
  const another = freeName(typed.name.trim(), held);
  return [
    held.map((modifier) => row(link, character, modifier)),
    inlineForm(
      "lasting",
      t("common.add"),
      () => add(),
      labelled(
        t("modifier.name"),
        textInput(part(draft, "name"), { required: true, maxlength: 190 }),
        {
          name: "lasting modifier.name",
        },
      ),
      labelled(t("modifier.value"), textInput(part(draft, "value"), { required: true }), {
        name: "lasting modifier.value",
      }),
      labelled(
        t("modifier.turns"),
        textInput(part(draft, "turns"), { placeholder: t("modifier.forGood") }),
        { name: "lasting modifier.turns" },
      ),
      ticked(t("modifier.secret"), part(draft, "secret")),
    ),
    h(
      "div.vr-row.vr-centred",
      { role: "status" },
      clash.get()?.of === typed && [
        warning(clash.get()?.message),
        button(t("modifier.keepBoth", { name: another }), () => add(another)),
        button(t("modifier.replace"), () => add(undefined, true)),
      ],
    ),
    fold(unfolded("modifier kinds"), [t("modifier.some"), filledIn(typed.kinds.length)], () =>
      h("div.vr-grid", {}, kinds.map(tick)),
    ),
  ];
}

/**
 * @param {string} name
 * @param {P.LastingModifier[]} held
 */
function freeName(name, held) {
  let number = 2;
  while (held.some((other) => plain(other.name) === plain(`${name} ${number}`))) number++;
  return `${name} ${number}`;
}

/**
 * @param {Link} link
 * @param {string} character
 * @param {P.LastingModifier} modifier
 */
function row(link, character, { name, value, kinds = [], secret, turns }) {
  const titles = new Set(kinds.map((kind) => link.mirror.kind(kind)?.title ?? t("modifier.gone")));
  const scope = [...titles].join(", ") || t("modifier.all");
  const remove = () => link.request("delete_modifier", { character, name });
  const text = [
    h("strong", {}, `${name} ${signed(value)}`),
    ` · ${scope}`,
    secret && ` · ${t("level.secret")}`,
    turns && ` · ${t("modifier.left", { turns })}`,
  ];
  return h(
    "div.vr-bar",
    { key: name },
    h("p", {}, text),
    button(t("common.remove"), remove, { look: "quiet" }),
  );
}
