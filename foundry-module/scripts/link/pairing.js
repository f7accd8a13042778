/** @import * as P from "#protocol" */
import { socketChannel } from "./channel.js";

/** @typedef {{address: string, token: string}} Pairing */

const GREETING_MS = 15_000;

/**
 * Find the link in whatever was pasted, such as a whole line from the terminal.
 * @param {string} pasted
 * @returns {{address: string, code?: string, token?: string} | undefined}
 */
export function readLink(pasted) {
  const found = pasted.match(/(https?:\/\/[^\s#]+?)\/?#(pair|token)=([0-9a-f]+)/i);
  if (!found || !URL.canParse(found[1])) return undefined;
  const address = new URL(found[1]).href.replace(/\/$/, "");
  return { address, [found[2].toLowerCase() === "pair" ? "code" : "token"]: found[3] };
}

/**
 * Sign in once, and hang up. Resolves to nothing if the bridge could not be reached.
 * @param {{address: string, code?: string, token?: string}} link
 * @returns {Promise<P.Welcome | P.Error | undefined>}
 */
export function greet({ address, code, token }) {
  return new Promise((resolve) => {
    /** @param {P.Welcome | P.Error} [answer] */
    const finish = (answer) => {
      clearTimeout(timer);
      channel.close();
      resolve(answer);
    };
    const timer = setTimeout(finish, GREETING_MS);
    const channel = socketChannel(address, { code, token })((frame) => {
      if (frame.type === "welcome" || frame.type === "error") finish(frame);
    }, finish);
  });
}
