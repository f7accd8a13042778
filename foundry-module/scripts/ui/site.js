/** @import * as P from "#protocol" */
/** @import { Child } from "./dom.js" */

/**
 * What the panel needs from the place where it is mounted: Foundry, or the bridge's page.
 * @typedef {object} Site
 * @property {import("../link/link.js").Link} link
 * @property {() => import("../link/pairing.js").Pairing | undefined} pairing
 * @property {(pairing: import("../link/pairing.js").Pairing, role: string) => unknown} pair
 *   Keep a pairing, and connect with it.
 * @property {import("../link/sign-out.js").SignOut} signOut
 * @property {string} preferences Where in `localStorage` the last call's settings are kept.
 * @property {string} [version] The module's own, where it may differ from the bridge's.
 * @property {boolean} [relayed] True for a player who connects through a GM.
 * @property {() => Child} [shortcuts] Buttons to put beside the characters.
 * @property {(prepared: P.Prepared) => Child} [preparedLink]
 * @property {() => Child} [settings]
 * @property {() => Child} [banner] For what is wrong although the bridge is connected.
 * @property {() => Promise<unknown>} [open] Brings the panel on screen, if it can be closed.
 * @property {import("./state.js").Cell<boolean>} [compact] Whether the GM has the compact bar.
 * @property {boolean} [portraits] A portrait's address can be loaded from here.
 * @property {(id?: string) => void} [point] The GM's pointer is on that character, or on none.
 * @property {(ids: string[]) => void} [select] The GM has picked those from a card.
 * @property {(id: string) => boolean} [inSight] Whether players can see that character's token.
 *
 * @typedef {Site & {place: string}} Stage A site, and which of a card's several places this is.
 */

export {};
