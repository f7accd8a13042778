/** @import { Host } from "./host.js" */
import { diagnose } from "../link/diagnose.js";
import { greet, readLink } from "../link/pairing.js";
import { h, redraw } from "./dom.js";
import { t } from "./strings.js";
import {
  button,
  cautiousButton,
  explained,
  hint,
  inlineForm,
  labelled,
  section,
  textInput,
} from "./widgets.js";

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
  const said = answer?.type === "error" ? answer.message : "";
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
 * @param {string} pasted
 */
export async function pairWith(host, pasted) {
  const link = readLink(pasted);
  if (!link) throw new Error(t("pair.notALink"));
  // An invitation may be opened in many browsers, so each takes a token of its own.
  const { welcome, report } = await examine({ ...link, exchange: true }, host);
  if (!welcome?.token || welcome.role === "host") throw new Error(report);
  await host.pair({ address: link.address, token: welcome.token }, welcome.role);
}

/** @param {Host} host */
function pairForm(host) {
  const pasted = textInput({
    type: "password",
    required: "",
    placeholder: "http://127.0.0.1:30333/#pair=…",
  });
  const pair = async () => {
    await pairWith(host, pasted.value);
    pasted.value = "";
  };
  return h(
    "div.vr-stack",
    {},
    hint(explained(t("pair.help"))),
    inlineForm(t("pair.connect"), pair, labelled(t("pair.link"), pasted)),
  );
}

/** @param {Host} host */
function connectionTest(host) {
  const result = h("p", { role: "status" });
  const test = async () => {
    const pairing = host.pairing();
    if (!pairing) return;
    result.textContent = t("pair.testing");
    redraw(result, explained((await examine(pairing, host)).report));
    if (host.link.status === "offline") host.link.reconnect();
  };
  return h("div.vr-stack.vr-start", {}, button(t("pair.test"), test), result);
}

/**
 * Says what is wrong with the connection and what to do next. Hidden while all is well.
 * @param {Host} host
 */
export function connectionBanner(host) {
  const { link, relayed, signOut } = host;
  const headline = h("p", { role: "status" });
  const [form, test, leave] = [pairForm(host), connectionTest(host), signOutButton(host)];
  const retry = button(t("common.retry"), () => link.reconnect());
  const element = h(
    "div.vr-banner.vr-stack",
    {},
    headline,
    relayed ? h("div", {}, retry) : [test, form, leave],
  );
  const draw = () => {
    const { status, welcome, refusal } = link;
    const stale = status === "online" && host.version && host.version !== welcome?.version;
    element.hidden = status === "online" && !(stale && !relayed);
    if (element.hidden) return;
    const key = relayed && ["offline", "refused"].includes(status) ? `${status}Relayed` : status;
    const versions = { ours: host.version ?? "", theirs: welcome?.version ?? "" };
    const said = { said: refusal?.message ?? "" };
    const farewell = status === "unpaired" && signOut.state;
    const state = () => (farewell ? t(`signOut.${farewell}`) : t(`link.${key}`, said));
    redraw(headline, explained(stale ? t("cause.versions", versions) : state()));
    form.hidden = status === "connecting" || status === "online";
    test.hidden = leave.hidden = status !== "offline";
    retry.hidden = status === "connecting";
  };
  link.on("status", draw);
  signOut.on("change", draw);
  draw();
  return element;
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
    cautiousButton(t("pair.forget"), () => signOut.run()),
  );
}
