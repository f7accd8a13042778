// The host's page: the bridge's tables and backups.
/** @import * as P from "#protocol" */
import { socketChannel } from "../scripts/link/channel.js";
import { Link } from "../scripts/link/link.js";
import { greet } from "../scripts/link/pairing.js";
import { h, redraw } from "../scripts/ui/dom.js";
import { guarded } from "../scripts/ui/presses.js";
import { t } from "../scripts/ui/strings.js";
import {
  button,
  cautiousButton,
  explained,
  hint,
  inlineForm,
  labelled,
  section,
  textInput,
} from "../scripts/ui/widgets.js";
import "./strings.js";

// For this tab alone, so that closing it leaves no host in the browser.
const SEAT = `veilroll ${location.pathname}`;
const address = location.origin + location.pathname.replace(/\/host$/, "");
const link = new Link();
const content = h("div.vr-stack.vr-loose.vr-host");
document.querySelector("main")?.append(guarded(h("div.veilroll.vr-shell", {}, content)));
document.querySelector("header p")?.append(t("host.title"));

/** @type {{overview?: P.Overview, renaming?: string, done?: string}} */
let state = {};

/** @param {typeof state} change */
function update(change) {
  state = { overview: state.overview, ...change };
  const { overview, done } = state;
  const { status } = link;
  const absent = ["unpaired", "refused"].includes(status) ? t("host.noLink") : t("host.connecting");
  redraw(
    content,
    status === "online" && overview
      ? [h("p.vr-done", { role: "status" }, done), tables(overview), backups(overview), signOut()]
      : h("p", { role: "status" }, explained(absent)),
  );
}

/** @param {string} table */
async function open(table) {
  const { code } = await link.request("open_table", { table });
  location.assign(`${address}/#pair=${code}`);
}

/** @param {P.Overview} overview */
function tables(overview) {
  const name = textInput({ required: "", key: "new" });
  return section(
    t("host.tables"),
    overview.tables.map((table) => (table.name === state.renaming ? renaming : row)(table)),
    inlineForm(t("host.make"), () => open(name.value), labelled(t("host.newTable"), name)),
  );
}

/** @param {P.TableSummary} summary */
function row({ name: table, people, characters, last_played }) {
  const played = last_played ? t("host.played", { when: when(last_played) }) : t("host.unplayed");
  const rename = () => {
    update({ renaming: table });
    content.querySelector("input")?.select();
  };
  const remove = async () => {
    const overview = await link.request("delete_table", { table });
    update({ overview, done: t("host.deleted", { table, file: overview.made ?? "" }) });
  };
  return h(
    "div.vr-bar.vr-line",
    { role: "group", "aria-label": table },
    h(
      "p",
      {},
      h("strong", {}, table),
      h("small", {}, t("host.holds", { played, people, characters })),
    ),
    button(t("host.open"), () => open(table), { key: `open ${table}` }),
    button(t("host.rename"), rename, { look: "quiet", key: `rename ${table}` }),
    cautiousButton(t("common.delete"), remove),
  );
}

/** @param {P.TableSummary} summary */
function renaming({ name: table }) {
  const name = textInput({ value: table, required: "", key: `name ${table}` });
  const save = async () =>
    update({ overview: await link.request("rename_table", { table, name: name.value }) });
  const form = inlineForm(t("common.save"), save, labelled(t("host.newName", { table }), name));
  form.append(button(t("common.cancel"), () => update({})));
  return form;
}

/** @param {P.Overview} overview */
function backups({ folder, backups, trouble }) {
  const backUp = async () => {
    const overview = await link.request("back_up", {});
    update({ overview, done: t("host.backedUp", { file: overview.made ?? "" }) });
  };
  return section(
    t("host.backups"),
    trouble && h("p.vr-warning", {}, t("host.trouble", { trouble })),
    hint(explained(t("host.where", { folder }))),
    h("div", {}, button(t("host.backUp"), backUp, { key: "back up" })),
    backups.map(({ file, at, size }) =>
      h(
        "p.vr-line",
        {},
        h("strong", {}, when(at)),
        h("small", {}, t("host.file", { file, megabytes: (size / 1e6).toFixed(1) })),
      ),
    ),
  );
}

function signOut() {
  return h(
    "div",
    {},
    button(t("host.signOut"), () => link.request("sign_out", {}), { look: "quiet" }),
  );
}

/** @param {number} at */
function when(at) {
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

async function refresh() {
  const overview = await link.request("list_tables", {}).catch(() => state.overview);
  update({ ...state, overview });
}

link.on("status", () => (link.status === "online" ? refresh() : update({})));
addEventListener("focus", () => link.status === "online" && refresh());
addEventListener("hashchange", () => location.reload());

const code = new URLSearchParams(location.hash.slice(1)).get("code");
history.replaceState(null, "", location.pathname);
const greeting = code ? await greet({ address, code, host: true }) : undefined;
if (greeting?.type === "welcome" && greeting.token) sessionStorage.setItem(SEAT, greeting.token);
const token = sessionStorage.getItem(SEAT);
if (token) link.use(socketChannel(address, { token, host: true }));
else update({});
