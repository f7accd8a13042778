/** @import * as P from "#protocol" */

/**
 * @typedef {"ok" | "versions" | "token" | "refused" | "mixedContent" | "safari" | "permission"
 *   | "publicHttp" | "proxy" | "notRunning"} Cause
 */

const LOOPBACK = /^(127\.|\[::1\]$)|(^|\.)localhost$/;
const PRIVATE =
  /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|169\.254\.|\[f[cde])|\.(local|lan|internal|home\.arpa)$|^[^.:]+$/;

/**
 * Name the cause of a sign-in's result. A browser's block looks like any other socket error, so
 * those causes are worked out from the two addresses.
 * @param {string} address
 * @param {P.Welcome | P.Error | undefined} answer
 * @param {{version?: string, reachedBefore: boolean}} known The module's own version, and
 *   whether this page has connected there, which rules out a block.
 * @returns {Promise<Cause>}
 */
export async function diagnose(address, answer, { version, reachedBefore }) {
  if (answer?.type === "welcome") return !version || answer.version === version ? "ok" : "versions";
  if (answer?.code === "protocol") return "versions";
  if (answer) return answer.code === "unauthorized" ? "token" : "refused";

  const { hostname, protocol } = new URL(address);
  const loopback = LOOPBACK.test(hostname);
  const exempt = loopback || hostname.endsWith(".local");
  if (location.protocol === "https:" && protocol === "http:") {
    if (!exempt) return "mixedContent";
    // WebKit makes no exception for this computer's own address.
    if (navigator.vendor.startsWith("Apple") && !reachedBefore) return "safari";
  }
  if (await answersHttp(address)) return "proxy";
  if (!reachedBefore && isLocal(hostname) && !isLocal(location.hostname)) {
    if (!isSecureContext) return "publicHttp";
    if (!(await mayReach(loopback ? "loopback-network" : "local-network"))) return "permission";
  }
  return "notRunning";
}

/** @param {string} hostname */
function isLocal(hostname) {
  return LOOPBACK.test(hostname) || PRIVATE.test(hostname);
}

/** @param {string} address */
function answersHttp(address) {
  return fetch(`${address}/health`, { signal: AbortSignal.timeout(3000) }).then(
    (response) => response.ok,
    () => false,
  );
}

/** @param {string} name */
function mayReach(name) {
  return navigator.permissions.query({ name: /** @type {PermissionName} */ (name) }).then(
    ({ state }) => state === "granted",
    () => true, // This browser has no such permission to withhold.
  );
}
