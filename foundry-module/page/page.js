// The bridge's own page: the same panel as in Foundry, connected directly.
import { socketChannel } from "../scripts/link/channel.js";
import { Link } from "../scripts/link/link.js";
import { pairWith } from "../scripts/ui/connection.js";
import { Shell } from "../scripts/ui/shell.js";
import { t, useStrings } from "../scripts/ui/strings.js";
import { explained, notify } from "../scripts/ui/widgets.js";

const strings = await (await fetch(new URL("../lang/en.json", import.meta.url))).json();
useStrings((key) => key.split(".").reduce((within, name) => within?.[name], strings) ?? key);

// Each tab keeps its own seat, so a GM can try a player's link beside their own. A new tab takes
// the browser's GM seat if it has one.
const SEAT = `veilroll ${location.pathname}`;
const SEATS = [`${SEAT} gm`, `${SEAT} player`];
const address = location.origin + location.pathname.replace(/\/$/, "");
const link = new Link();
const pasted = location.hash && address + location.hash;
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

/** @type {import("../scripts/ui/host.js").Host} */
const host = {
  link,
  preferences: `${SEAT} habits`,
  pairing() {
    const token =
      sessionStorage.getItem(SEAT) ?? SEATS.map((key) => localStorage.getItem(key)).find(Boolean);
    return token ? { address, token } : undefined;
  },
  pair(pairing, role) {
    if (pairing) {
      sessionStorage.setItem(SEAT, pairing.token);
      localStorage.setItem(`${SEAT} ${role}`, pairing.token);
    } else {
      const token = host.pairing()?.token;
      sessionStorage.removeItem(SEAT);
      for (const key of SEATS)
        if (localStorage.getItem(key) === token) localStorage.removeItem(key);
    }
    if (link.welcome) location.reload();
    else connect();
  },
};

function connect() {
  const token = host.pairing()?.token;
  if (token) sessionStorage.setItem(SEAT, token);
  link.use(token ? socketChannel(address, { token }) : undefined);
}

link.on("status", () => {
  if (!link.welcome) return;
  const { role, table } = link.welcome;
  document.body.dataset.role = role;
  document.querySelector("header p")?.replaceChildren(t(`page.${role}`, { table: table ?? "" }));
});

const failure = pasted && (await pairWith(host, pasted).catch((error) => error));
// After a dead link, a player must not land in a seat that this browser held before.
if (!pasted || (failure && sessionStorage.getItem(SEAT))) connect();
const shell = new Shell(host);
document.querySelector("main")?.append(shell.element);
if (failure) notify(shell.element, explained(failure));
