// From nothing to a first check, with each step ticked off as it happens.
/** @import * as P from "#protocol" */
/** @import { Child } from "../scripts/ui/dom.js" */
import { socketChannel } from "../scripts/link/channel.js";
import { Link } from "../scripts/link/link.js";
import { greet } from "../scripts/link/pairing.js";
import { h } from "../scripts/ui/dom.js";
import { gameTiles } from "../scripts/ui/game-choice.js";
import { linkBox } from "../scripts/ui/link-box.js";
import { cell } from "../scripts/ui/state.js";
import { t } from "../scripts/ui/strings.js";
import {
  button,
  fold,
  hint,
  inlineForm,
  labelled,
  textInput,
  unfolded,
  warning,
} from "../scripts/ui/widgets.js";
import { address, gmLink, link, open, refresh, show } from "./host-state.js";

const folder = cell("Foundry's folder", "");
const toPaste = cell("link to paste", "");
/** @type {import("../scripts/ui/state.js").Cell<boolean> | undefined} */
let shown;

/** @param {P.Overview} overview */
export function setUp({ setup, tables }) {
  const played = tables.some(({ name, last_played }) => name === setup.table && last_played);
  const current = setup.module_version === link.welcome?.version;
  shown ??= unfolded("set-up", !played || Boolean(setup.module_version && !current));
  const steps = () =>
    h(
      "ol.vr-steps",
      {},
      step("game", !setup.games.length, game(setup)),
      step(
        "module",
        current || (setup.in_foundry && !setup.module_version),
        module(setup, current),
      ),
      step("pair", setup.in_foundry, pairing(setup)),
      step("check", played, [
        hint(t("setup.checkHelp")),
        button(t("setup.withoutFoundry"), () => open(setup.table), { look: "quiet" }),
      ]),
    );
  return fold(shown, t("setup.title"), steps);
}

/**
 * @param {"game" | "module" | "pair" | "check"} name
 * @param {boolean} finished
 * @param {Child} content
 */
function step(name, finished, content) {
  const title = h(
    "h2",
    {},
    t(`setup.${name}`),
    finished && h("span.vr-unseen", {}, t("setup.done")),
  );
  return h("li.vr-stack", { key: name, "data-done": finished }, title, content);
}

/** @param {P.Setup} setup */
function game({ table, games }) {
  if (!games.length) return hint(t("game.later"));
  return gameTiles(games, async (settings) => {
    await asGm(table, (gm) => gm.request("configure", { settings })).finally(refresh);
  });
}

/**
 * The host sits at no table, so it signs in as the GM for the one request.
 * @param {string} table
 * @param {(gm: Link) => Promise<unknown>} work
 */
async function asGm(table, work) {
  const { code } = await link.request("open_table", { table });
  const welcome = await greet({ address, code });
  if (welcome?.type !== "welcome" || !welcome.token) throw new Error(t("error.offline"));
  const gm = new Link();
  gm.use(socketChannel(address, { token: welcome.token }));
  try {
    await work(gm);
    await gm.request("sign_out", {});
  } finally {
    gm.use();
  }
}

/**
 * @param {P.Setup} setup
 * @param {boolean} current
 */
function module({ module_version: ours }, current) {
  if (current) return hint(t("setup.installed"));
  const install = async () => show(await link.request("install_module", { folder: folder.get() }));
  const box = textInput(folder, { placeholder: t("setup.usualFolder"), spellcheck: "false" });
  return [
    ours && warning(t("setup.stale", { ours, theirs: link.welcome?.version ?? "" })),
    inlineForm(
      "install",
      t(ours ? "setup.update" : "setup.install"),
      install,
      labelled(t("setup.folder"), box, { name: "install folder" }),
    ),
    h(
      "p.vr-hint",
      {},
      `${t("setup.rented")} `,
      h("a", { href: `${address}/module.zip` }, t("setup.download")),
    ),
  ];
}

/** @param {P.Setup} setup */
function pairing({ table, in_foundry }) {
  const make = async () => toPaste.set(await gmLink(table));
  return [
    hint(t(in_foundry ? "setup.paired" : "setup.pairHelp")),
    toPaste.get() && linkBox(t("people.pairLink"), toPaste.get()),
    button(t(toPaste.get() || in_foundry ? "setup.anotherLink" : "setup.makeLink"), make),
  ];
}
