// The stand-in's strictness, its hooks, and its line to the world's server.

/** Reading anything that the stand-in does not model throws. */
export function strict(name, model) {
  return new Proxy(model, {
    get(target, key, receiver) {
      if (key in target || typeof key === "symbol" || ["then", "toJSON"].includes(key)) {
        return Reflect.get(target, key, receiver);
      }
      throw new Error(`The stand-in does not model ${name}.${key}`);
    },
  });
}

const DOCUMENT_HOOK =
  /^(create|update|delete)(Actor|Token|Item|ActiveEffect|User|Scene|Setting|ChatMessage)$/;
const HOOKS = `init ready canvasReady userConnected updateWorldTime controlToken renderTokenHUD
  getSceneControlButtons chatMessage renderChatMessageHTML hotbarDrop
  getHeaderControlsActorSheetV2 getActorSheetHeaderButtons renderActorSheetV2 renderActorSheet
  dnd5e.preRollAbilityCheck dnd5e.preRollSavingThrow`.split(/\s+/);
const listeners = new Map();

function on(name, listener) {
  if (!HOOKS.includes(name) && !DOCUMENT_HOOK.test(name) && !name.startsWith("veilroll.")) {
    throw new Error(`The stand-in does not model the hook ${name}`);
  }
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

export const Hooks = strict("Hooks", {
  on,
  once: on,
  call: (name, ...given) => (listeners.get(name) ?? []).every((each) => each(...given) !== false),
  callAll: (name, ...given) => (listeners.get(name) ?? []).forEach((each) => each(...given)),
});

const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket${location.search}`);
const asked = [];
export const handlers = { answer: ({ number, error }) => asked[number](error) };
export const world = await new Promise((resolve) => {
  const early = [];
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.op === "world") resolve({ ...message.world, early });
    else if (handlers[message.op]) handlers[message.op](message);
    else early.push(message);
  };
});

export function send(message) {
  socket.send(JSON.stringify(message));
}

/** Create, update or, with `null`, delete a document. Every client is told of it. */
export async function write(type, id, data, create = false) {
  send({ op: "write", number: asked.length, type, id, data, create });
  const error = await new Promise((resolve) => asked.push(resolve));
  if (error) throw new Error(error);
}
