// The host's connection, and what it last heard.
/** @import * as P from "#protocol" */
import { Link } from "../scripts/link/link.js";
import { cell, emptyCell } from "../scripts/ui/state.js";

export const address = location.origin + location.pathname.replace(/\/host$/, "");
export const link = new Link();

/** @type {import("../scripts/ui/state.js").Cell<P.Overview | undefined>} */
export const latest = emptyCell("overview");
export const done = cell("done", "");

/**
 * @param {P.Overview} overview
 * @param {string} [words] What has just been done.
 */
export function show(overview, words = "") {
  latest.set(overview);
  done.set(words);
}

export async function refresh() {
  if (link.status !== "online") return;
  const now = await link.request("list_tables", {}).catch(latest.get);
  if (JSON.stringify(now) !== JSON.stringify(latest.get())) latest.set(now);
}

/** @param {string} code */
export function pairingLink(code) {
  return `${address}/#pair=${code}`;
}

/** @param {string} table */
export async function gmLink(table) {
  return pairingLink((await link.request("open_table", { table })).code);
}

/** @param {string} table */
export async function open(table) {
  location.assign(await gmLink(table));
}
