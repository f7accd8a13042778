/** @import { Host } from "./host.js" */
import { diagnose } from "../link/diagnose.js";
import { greet, readInvitation } from "../link/pairing.js";
import { h } from "./dom.js";
import { inWords } from "./messages.js";
import { cell } from "./state.js";
import { t } from "./strings.js";
import { endTrouble, typed } from "./trouble.js";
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
 * @param {Host["link"]} link
 */
export function followConnection(link) {
  link.on("status", () => {
    finding.set("");
    if (link.status === "online") endTrouble(({ offline }) => offline);
  });
}

/**
 * Sign in once, and say in words how it went and what to do about it.
 * @param {Parameters<typeof greet>[0]} link
 * @param {Host} host
 */
async function examine(link, host) {
  const { version } = host;
  const reachedBefore = Boolean(host.link.welcome) && host.pairing()?.address === link.address;
  const answer = await greet(link);
  const cause = await diagnose(link.address, answer, { version, reachedBefore });
  const welcome = answer?.type === "welcome" ? answer : undefined;
  const said = answer?.type === "error" ? inWords(answer.message) : "";
  const values = {
    address: link.address,
    said,
    ours: version ?? "?",
    theirs: welcome?.version ?? "?",
  };
  return { welcome, report: t(`cause.${cause}`, values) };
}

/**
 * @param {Host} host
 * @param {string} text
 */
export async function pairWith(host, text) {
  const invitation = readInvitation(text);
  if (!invitation) throw new Error(t("pair.notALink"));
  // An invitation may be opened in many browsers, so each takes a token of its own.
  const { welcome, report } = await examine({ ...invitation, exchange: true }, host);
  if (!welcome?.token || welcome.role === "host") throw new Error(report);
  await host.pair({ address: invitation.address, token: welcome.token }, welcome.role);
}

/** @param {Host} host */
function pairForm(host) {
  const placeholder = "http://127.0.0.1:30333/#pair=…";
  // Not a password field, which a browser would fill with Foundry's own, and offer to save.
  const box = textInput(pasted, {
    class: "vr-masked",
    spellcheck: "false",
    required: true,
    placeholder,
  });
  const pair = async () => {
    await pairWith(host, pasted.get());
    pasted.set("");
  };
  return [
    hint(typed(t("pair.help"))),
    inlineForm("pair", t("pair.connect"), pair, labelled(t("pair.link"), box)),
  ];
}

/** @param {Host} host */
function connectionTest(host) {
  const test = async () => {
    const pairing = host.pairing();
    if (!pairing) return;
    finding.set(t("pair.testing"));
    const { report } = await examine(pairing, host);
    finding.step((now) => now && report);
    if (host.link.status === "offline") host.link.reconnect();
  };
  const result = h("p", { role: "status" }, typed(finding.get()));
  return h("div.vr-stack.vr-start", {}, button(t("pair.test"), test), result);
}

/**
 * Says what is wrong with the connection and what to do next, if anything is.
 * @param {Host} host
 */
export function connectionBanner(host) {
  const { link, relayed } = host;
  const headline = trouble(host);
  if (!headline) return host.banner?.();
  const { status } = link;
  const settled = status !== "connecting" && status !== "online";
  const direct = [
    status === "offline" && connectionTest(host),
    settled && pairForm(host),
    status === "offline" && signOutButton(host),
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
    h("p", { role: "status" }, typed(headline)),
    relayed ? retry : direct,
  );
}

/** @param {Host} host */
function trouble({ link: { status, welcome, refusal }, relayed, signOut, version }) {
  if (status === "online") {
    const stale = !relayed && version && version !== welcome?.version;
    return stale && t("cause.versions", { ours: version, theirs: welcome?.version ?? "" });
  }
  if (status === "unpaired" && signOut.state) return t(`signOut.${signOut.state}`);
  const key = relayed && ["offline", "refused"].includes(status) ? `${status}Relayed` : status;
  return t(`link.${key}`, { said: inWords(refusal?.message ?? "") });
}

/** @param {Host} host */
export function connectionSettings(host) {
  const where = { table: host.link.welcome?.table ?? "", address: host.pairing()?.address ?? "" };
  return section(
    t("pair.title"),
    hint(t("pair.where", where)),
    connectionTest(host),
    signOutButton(host),
  );
}

/** @param {Host} host */
export function signOutButton({ signOut }) {
  return h(
    "div",
    {},
    cautiousButton(t("pair.forget"), "", () => signOut.run()),
  );
}
