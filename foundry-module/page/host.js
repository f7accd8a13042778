// The start page, for the host: set-up, the demo, tables and backups.
/** @import * as P from "#protocol" */
import { socketChannel } from "../scripts/link/channel.js";
import { greet } from "../scripts/link/pairing.js";
import { element, h } from "../scripts/ui/dom.js";
import { mount } from "../scripts/ui/screen.js";
import { cell, dependOn, emptyCell, touch } from "../scripts/ui/state.js";
import { t } from "../scripts/ui/strings.js";
import { PANEL, showTrouble, troubleNotice, withCode } from "../scripts/ui/trouble.js";
import {
  button,
  cautiousButton,
  hint,
  inlineForm,
  labelled,
  renaming,
  section,
  textInput,
} from "../scripts/ui/widgets.js";
import { address, done, latest, link, open, pairingLink, refresh, show } from "./host-state.js";
import { setUp } from "./setup.js";
import "./strings.js";

// For this tab alone, so that closing it leaves no host in the browser.
const SEAT = `veilroll ${location.pathname}`;
const REFRESH_MS = 1500;

const newName = cell("new table", "");
const stopped = cell("stopped", false);
/** @type {import("../scripts/ui/state.js").Cell<P.Demo | undefined>} */
const demoCodes = emptyCell("demo");

function view() {
  dependOn("status");
  const [overview, { status }] = [latest.get(), link];
  const absent = ["unpaired", "refused"].includes(status) ? t("host.noLink") : t("host.connecting");
  const content =
    status === "online" && overview
      ? [
          h("p.vr-done", { role: "status" }, done.get()),
          setUp(overview),
          tables(overview),
          demo(),
          backups(overview),
          exits(),
        ]
      : h("p", { role: "status" }, withCode(stopped.get() ? t("host.stopped") : absent));
  return [troubleNotice(PANEL), h("div.vr-stack.vr-loose.vr-host", {}, content)];
}

function demo() {
  const codes = demoCodes.get();
  const makeCodes = async () => {
    demoCodes.set(await link.request("open_demo", {}));
    await refresh();
  };
  // A code works once, so each click leaves a new one behind.
  const onclick = () => makeCodes().catch(showTrouble);
  const seat = (/** @type {string} */ label, /** @type {string} */ code) =>
    h("a", { href: pairingLink(code), target: "_blank", rel: "noopener", onclick }, label);
  return section(
    t("host.demo"),
    hint(t("host.demoHelp")),
    h(
      "div.vr-row.vr-centred",
      {},
      button(t("host.tryDemo"), makeCodes),
      codes && [
        seat(t("host.demoGm"), codes.gm_code),
        seat(t("host.demoPlayer"), codes.player_code),
      ],
    ),
  );
}

/** @param {P.Overview} overview */
function tables(overview) {
  const name = labelled(t("host.newTable"), textInput(newName, { required: true }), {
    name: "new table",
  });
  return section(
    t("host.tables"),
    overview.tables.map(row),
    inlineForm("new", t("host.make"), () => open(newName.get()), name),
  );
}

/** @param {P.TableSummary} summary */
function row({ name: table, people, characters, last_played }) {
  const played = last_played ? t("host.played", { when: when(last_played) }) : t("host.unplayed");
  const rename = renaming(table, table, async (name) =>
    show(await link.request("rename_table", { table, name })),
  );
  const remove = async () => {
    const overview = await link.request("delete_table", { table });
    show(overview, t("host.deleted", { table, file: overview.made ?? "" }));
  };
  return (
    rename.form ||
    h(
      "div.vr-bar.vr-line",
      { key: table, role: "group", "aria-label": table },
      h(
        "p",
        {},
        h("strong", {}, table),
        h("small", {}, t("host.holds", { played, people, characters })),
      ),
      button(t("host.open"), () => open(table)),
      rename.button,
      cautiousButton(t("common.delete"), table, remove),
    )
  );
}

/** @param {P.Overview} overview */
function backups({ folder, backups, trouble }) {
  const backUp = async () => {
    const overview = await link.request("back_up", {});
    show(overview, t("host.backedUp", { file: overview.made ?? "" }));
  };
  return section(
    t("host.backups"),
    trouble && h("p.vr-warning", {}, t("host.trouble", { trouble })),
    hint(t("host.where", { folder })),
    h("div", {}, button(t("host.backUp"), backUp)),
    backups.map(backupRow),
  );
}

/** @param {P.Backup} backup */
function backupRow({ file, at, size }) {
  const restore = async () => {
    const overview = await link.request("restore", { file });
    const words = t("host.restored", { when: when(at), kept: overview.made ?? "" });
    show(overview, overview.revocations_lost ? `${words} ${t("host.revokeAgain")}` : words);
  };
  return h(
    "div.vr-bar.vr-line",
    { key: file, role: "group", "aria-label": file },
    h(
      "p",
      {},
      h("strong", {}, when(at)),
      h("small", {}, t("host.file", { file, megabytes: (size / 1e6).toFixed(1) })),
    ),
    cautiousButton(t("host.restore"), file, restore),
  );
}

function exits() {
  const quit = async () => {
    await link.request("quit", {});
    stopped.set(true);
    link.use();
  };
  return h(
    "div.vr-row",
    {},
    cautiousButton(t("host.quit"), "", quit),
    button(t("host.signOut"), () => link.request("sign_out", {}), { look: "quiet" }),
  );
}

/** @param {number} at */
function when(at) {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

link.on("status", () => touch("status"));
link.on("status", refresh);
// Foundry's steps happen in another window.
setInterval(() => document.hidden || refresh(), REFRESH_MS);
addEventListener("focus", refresh);
addEventListener("hashchange", () => location.reload());

const code = new URLSearchParams(location.hash.slice(1)).get("code");
history.replaceState(null, "", location.pathname);
const greeting = code ? await greet({ address, code, host: true }) : undefined;
if (greeting?.type === "welcome" && greeting.token) sessionStorage.setItem(SEAT, greeting.token);
const token = sessionStorage.getItem(SEAT);
if (token) link.use(socketChannel(address, { token, host: true }));
document.querySelector("header p")?.append(t("host.title"));
document
  .querySelector("main")
  ?.append(mount(element(h("div.veilroll.vr-shell", { "data-place": PANEL })), view));
