/**
 * A way to the bridge: a socket of our own, or the relay through a GM's browser.
 * @typedef {object} Channel
 * @property {(frame: object) => void} send
 * @property {() => void} close Calls nothing back.
 *
 * @typedef {import("#protocol").Protocol} Protocol
 * @typedef {Protocol["push"] | Protocol["welcome"] | Protocol["error"] | import("#protocol").Ok} Frame
 * @typedef {(receive: (frame: Frame) => void, closed: () => void) => Channel} OpenChannel
 */

const PROTOCOL = 1;

/**
 * @param {string} address The bridge's http or https address.
 * @param {Omit<Protocol["hello"], "type" | "protocol">} credentials
 * @returns {OpenChannel}
 */
export function socketChannel(address, credentials) {
  return (receive, closed) => {
    /** @type {WebSocket} */
    let socket;
    try {
      socket = new WebSocket(`${address.replace(/^http/, "ws")}/ws`);
    } catch {
      // An https page may not even try a remote ws:// address.
      const timer = setTimeout(closed);
      return { send() {}, close: () => clearTimeout(timer) };
    }
    /** @param {object} frame */
    const send = (frame) => {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
    };
    socket.onopen = () => send({ type: "hello", protocol: PROTOCOL, ...credentials });
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = () => closed();
    return {
      send,
      close() {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  };
}

/** `crypto.randomUUID` is missing on plain-http pages, which most players have. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
