/** @import { Site } from "./site.js" */
import { diagnose } from "../link/diagnose.js";
import { greet, readInvitation } from "../link/pairing.js";
import { h } from "./dom.js";
import { inWords } from "./messages.js";
import { cell } from "./state.js";
import { t } from "./strings.js";
import { endTrouble, withCode } from "./trouble.js";
import {
  button,
  cautiousButton,
  hint,
  inlineForm,
  labelled,
  section,
  textInput,
} from "./widgets.js";

const pasted = cell("pasted link", "");
const finding = cell("connection test", "");

/**
 * What was said of the connection stops being true when it changes.
 * @param {Site["link"]} link
 */
export function followConnection(link) {
  link.on("status", () => {
    finding.set("");
    if (link.status === "online") endTrouble(({ offline }) => offline);
  });
}

/**
 * Sign in once, and say in words how it went and what to do about it.
 * @param {Parameters<typeof greet>[0]} credentials
 * @param {Site} site
 */
async function examine(credentials, site) {
  const { version } = site;
  const reachedBefore =
    Boolean(site.link.welcome) && site.pairing()?.address === credentials.address;
  const answer = await greet(credentials);
  const cause = await diagnose(credentials.address, answer, { version, reachedBefore });
  const welcome = answer?.type === "welcome" ? answer : undefined;
  const said = answer?.type === "error" ? inWords(answer.message) : "";
  const values = {
    address: credentials.address,
    said,
    ours: version ?? "?",
    theirs: welcome?.version ?? "?",
  };
  return { welcome, report: t(`cause.${cause}`, values) };
}

/**
 * @param {Site} site
 * @param {string} text
 */
export async function pairWith(site, text) {
  const invitation = readInvitation(text);
  if (!invitation) throw new Error(t("pair.notALink"));
  // An invitation may be opened in many browsers, so each takes a token of its own.
  const { welcome, report } = await examine({ ...invitation, exchange: true }, site);
  if (!welcome?.token || welcome.role === "host") throw new Error(report);
  await site.pair({ address: invitation.address, token: welcome.token }, welcome.role);
}

/** @param {Site} site */
function pairForm(site) {
  const placeholder = "http://127.0.0.1:30333/#pair=…";
  // Not a password field, which a browser would fill with Foundry's own, and offer to save.
  const box = textInput(pasted, {
    class: "vr-masked",
    spellcheck: "false",
    required: true,
    placeholder,
  });
  const pair = async () => {
    await pairWith(site, pasted.get());
    pasted.set("");
  };
  return [
    hint(withCode(t("pair.help"))),
    inlineForm("pair", t("pair.connect"), pair, labelled(t("pair.link"), box)),
  ];
}

/** @param {Site} site */
function connectionTest(site) {
  const test = async () => {
    const pairing = site.pairing();
    if (!pairing) return;
    finding.set(t("pair.testing"));
    const { report } = await examine(pairing, site);
    finding.step((now) => now && report);
    if (site.link.status === "offline") site.link.reconnect();
  };
  const result = h("p", { role: "status" }, withCode(finding.get()));
  return h("div.vr-stack.vr-start", {}, button(t("pair.test"), test), result);
}

/**
 * Says what is wrong with the connection and what to do next, if anything is.
 * @param {Site} site
 */
export function connectionBanner(site) {
  const { link, relayed } = site;
  const headline = trouble(site);
  if (!headline) return site.banner?.();
  const { status } = link;
  const settled = status !== "connecting" && status !== "online";
  const direct = [
    status === "offline" && connectionTest(site),
    settled && pairForm(site),
    status === "offline" && signOutButton(site),
  ];
  const retry =
    settled &&
    h(
      "div",
      {},
      button(t("common.retry"), () => link.reconnect()),
    );
  return h(
    "div.vr-banner.vr-stack",
    {},
    h("p", { role: "status" }, withCode(headline)),
    relayed ? retry : direct,
  );
}

/** @param {Site} site */
function trouble({ link: { status, welcome, refusal }, relayed, signOut, version }) {
  if (status === "online") {
    const stale = !relayed && version && version !== welcome?.version;
    return stale && t("cause.versions", { ours: version, theirs: welcome?.version ?? "" });
  }
  if (status === "unpaired" && signOut.state) return t(`signOut.${signOut.state}`);
  const key = relayed && ["offline", "refused"].includes(status) ? `${status}Relayed` : status;
  return t(`link.${key}`, { said: inWords(refusal?.message ?? "") });
}

/** @param {Site} site */
export function connectionSettings(site) {
  const where = { table: site.link.welcome?.table ?? "", address: site.pairing()?.address ?? "" };
  return section(
    t("pair.title"),
    hint(t("pair.where", where)),
    connectionTest(site),
    signOutButton(site),
  );
}

/** @param {Site} site */
export function signOutButton({ signOut }) {
  return h(
    "div",
    {},
    cautiousButton(t("pair.forget"), "", () => signOut.run()),
  );
}
