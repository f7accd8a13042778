// Inviting and revoking players and co-GMs.
/** @import * as P from "#protocol" */
/** @import { Site } from "../site.js" */
import { randomId } from "../../link/channel.js";
import { nameOf, numbered } from "../cast.js";
import { h } from "../dom.js";
import { linkBox } from "../link-box.js";
import { cell } from "../state.js";
import { t } from "../strings.js";
import {
  badge,
  button,
  cautiousButton,
  hint,
  inlineForm,
  labelled,
  part,
  renaming,
  section,
  textInput,
  ticked,
} from "../widgets.js";

const NOBODY = { name: "", coGm: false };
const newcomer = cell("newcomer", NOBODY);
/** What the last press made, or did. */
const made = cell(
  "link made",
  /** @type {{label?: string, address?: string, remark?: string}} */ ({}),
);

/** @param {Site} site */
export function people(site) {
  const members = [...site.link.mirror.member.values()];
  const names = numbered(members);
  const { name, coGm } = newcomer.get();
  const inviteNew = async () => {
    await invite(site, { user: randomId(), name: name.trim(), role: coGm ? "gm" : "player" });
    newcomer.set(NOBODY);
  };
  const box = textInput(part(newcomer, "name"), { required: true, maxlength: 200 });
  return section(
    t("people.title"),
    hint(t("people.help")),
    members.map((member) => row(site, member, names.get(member.id) ?? member.name)),
    inlineForm(
      "invite",
      t("people.invite"),
      inviteNew,
      labelled(t("people.name"), box, { name: "invite name" }),
      ticked(t("people.asGm"), part(newcomer, "coGm")),
    ),
    h("div.vr-stack.vr-tight", { "aria-live": "polite" }, linkMade()),
  );
}

/**
 * @param {Site} site
 * @param {Omit<P.Invite, "type" | "id">} member
 * @param {string} [remark] What becomes of their earlier links.
 */
async function invite(site, { user, name, role }, remark) {
  const { token } = await site.link.request("invite", { user, name, role });
  const address = `${site.pairing()?.address}/#token=${token}`;
  made.set({ label: t("people.linkFor", { name }), address, remark });
}

function linkMade() {
  const { label = "", address, remark } = made.get();
  return [address && linkBox(label, address), remark && hint(remark)];
}

/**
 * @param {Site} site
 * @param {P.Member} member
 * @param {string} name
 */
function row(site, member, name) {
  const { link } = site;
  const { id, user, role, revoked } = member;
  const me = role === "gm" && user === link.welcome?.user;
  const relink = () => invite(site, member, t(revoked ? "people.oldEnded" : "people.oldWorks"));
  const pair = async () => {
    const { code } = await link.request("pair", {});
    made.set({ label: t("people.pairLink"), address: `${site.pairing()?.address}/#pair=${code}` });
  };
  const revoke = async () => {
    await link.request("revoke", { user, role });
    made.set({ remark: t(me ? "people.othersOut" : "people.isOut", { name }) });
  };
  const rename = renaming(id, member.name, (to) =>
    link.request("rename_member", { user, role, name: to }),
  );
  const played = link.mirror.cast.filter(
    ({ owners }) => role === "player" && owners.includes(user),
  );
  const characters = played.map((character) => nameOf(link.mirror, character.id)).join(", ");
  return (
    rename.form ||
    h(
      "div.vr-bar.vr-line",
      { key: id },
      h(
        "p",
        {},
        `${name} `,
        role === "gm" && badge(t(me ? "people.you" : "people.gm")),
        revoked && badge(t("people.revoked")),
        characters && h("span.vr-hint", {}, ` ${t("people.plays", { characters })}`),
      ),
      rename.button,
      me
        ? button(t("people.pair"), pair, { look: "quiet" })
        : button(t(revoked ? "people.restore" : "people.newLink"), relink, { look: "quiet" }),
      !revoked && cautiousButton(t(me ? "people.revokeOthers" : "people.revoke"), id, revoke),
    )
  );
}
