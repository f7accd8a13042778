// The bridge's own page: the same panel as in Foundry, connected directly.
import { socketChannel } from "../scripts/link/channel.js";
import { Link } from "../scripts/link/link.js";
import { SignOut } from "../scripts/link/sign-out.js";
import { pairWith } from "../scripts/ui/connection.js";
import { draw } from "../scripts/ui/screen.js";
import { follow, shell } from "../scripts/ui/shell.js";
import { t } from "../scripts/ui/strings.js";
import { showTrouble } from "../scripts/ui/trouble.js";
import "./strings.js";

// Each tab keeps its own seat, so a GM can try a player's link beside their own. A new tab takes
// the browser's GM seat if it has one.
const SEAT = `veilroll ${location.pathname}`;
const SEATS = [`${SEAT} gm`, `${SEAT} player`];
const LEFT = `${SEAT} signed out`;
const address = location.origin + location.pathname.replace(/\/$/, "");
const link = new Link();
const pasted = location.hash && address + location.hash;
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

// A tab that was closed while the browser signed out must not come back signed in.
if (sessionStorage.getItem(LEFT) !== localStorage.getItem(LEFT)) sessionStorage.removeItem(SEAT);

function tokens() {
  const held = [sessionStorage.getItem(SEAT), ...SEATS.map((key) => localStorage.getItem(key))];
  return [...new Set(held)].filter((token) => token !== null);
}

/** @type {import("../scripts/ui/site.js").Site} */
const site = {
  link,
  preferences: `${SEAT} habits`,
  pairing() {
    const [token] = tokens();
    return token ? { address, token } : undefined;
  },
  pair({ token }, role) {
    localStorage.setItem(`${SEAT} ${role}`, token);
    connect(token);
  },
  signOut: new SignOut(LEFT, async () => {
    const pairings = tokens().map((token) => ({ address, token }));
    sessionStorage.removeItem(SEAT);
    for (const key of SEATS) localStorage.removeItem(key);
    link.use();
    return pairings;
  }),
};

/** @param {string} [token] */
function connect(token) {
  const left = localStorage.getItem(LEFT);
  if (left) sessionStorage.setItem(LEFT, left);
  if (token) sessionStorage.setItem(SEAT, token);
  link.use(token ? socketChannel(address, { token }) : undefined);
}

function showSeat() {
  const { role, table } = link.welcome ?? {};
  document.body.dataset.role = role ?? "";
  const seat = role ? t(`page.${role}`, { table: table ?? "" }) : "";
  document.querySelector("header p")?.replaceChildren(seat);
}

link.on("status", showSeat);
link.on("forget", showSeat);
follow(site);

const failure = pasted && (await pairWith(site, pasted).catch((error) => error));
// After a dead link, a player must not land in a seat that this browser held before.
if (!pasted || (failure && sessionStorage.getItem(SEAT))) connect(tokens()[0]);
document.querySelector("main")?.append(shell(site));
if (failure) showTrouble(failure);
draw();
