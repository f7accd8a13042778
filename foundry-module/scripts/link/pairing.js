/** @import * as P from "#protocol" */
import { socketChannel } from "./channel.js";

/** @typedef {{address: string, token: string}} Pairing */

const GREETING_MS = 15_000;

/**
 * Find the link in whatever was pasted, such as a whole line from the terminal.
 * @param {string} pasted
 * @returns {{address: string, code?: string, token?: string} | undefined}
 */
export function readInvitation(pasted) {
  const found = pasted.match(/(https?:\/\/[^\s#]+?)\/?#(pair|token)=([0-9a-f]+)/i);
  if (!found || !URL.canParse(found[1])) return undefined;
  const address = new URL(found[1]).href.replace(/\/$/, "");
  return { address, [found[2].toLowerCase() === "pair" ? "code" : "token"]: found[3] };
}

/**
 * Sign in once, and hang up. Resolves to nothing if the bridge could not be reached.
 * @param {{address: string, code?: string, token?: string, exchange?: boolean, host?: boolean}} credentials
 * @param {{type: string, id: string}} [request] Sent first. Only its refusal is reported.
 * @returns {Promise<P.Welcome | P.Error | undefined>}
 */
export function greet({ address, ...credentials }, request) {
  return new Promise((resolve) => {
    /** @type {P.Welcome | undefined} */
    let welcome;
    /** @param {P.Welcome | P.Error} [answer] */
    const finish = (answer) => {
      clearTimeout(timer);
      channel.close();
      resolve(answer);
    };
    const timer = setTimeout(finish, GREETING_MS);
    const channel = socketChannel(address, credentials)((frame) => {
      if (frame.type === "error") return finish(frame);
      if (frame.type === "ok") return finish(welcome);
      if (frame.type !== "welcome") return;
      welcome = frame;
      if (request) channel.send(request);
      else finish(frame);
    }, finish);
  });
}
