// A stand-in for Foundry's client, written from its public API docs. It is not Foundry.
import { handlers, Hooks, send, strict, world, write } from "./core.js";
import {
  Actor,
  ChatMessage,
  collections,
  Combat,
  fromUuidSync,
  Macro,
  receive,
} from "./documents.js";
import {
  ApplicationV2,
  draw,
  drawMessage,
  escapeHTML,
  keybindings,
  menus,
  notify,
  tokens,
} from "./interface.js";
import { libWrapper } from "./systems.js";

const file = (path) => `modules/veilroll/${path}`;
const manifest = await (await fetch(file("module.json"))).json();
const strings = await (await fetch(file(manifest.languages[0].path))).json();
const module = { version: world.moduleVersion ?? manifest.version };
const mode =
  world.generation >= 14 ? ["core.messageMode", "public"] : ["core.rollMode", "publicroll"];
const registered = new Map([
  [mode[0], { scope: "client", default: mode[1] }],
  ["core.journal", {}],
]);
const socketListeners = [];
let initialising = true;

function setting(key) {
  if (!registered.has(key)) throw new Error(`${key} is not a registered setting`);
  return registered.get(key);
}

const combat = strict("combat", new Combat());
const modules = new Map([["veilroll", module]]);
if (world.libWrapper) modules.set("lib-wrapper", { active: true });

const models = {
  game: {
    user: collections.User.get(new URLSearchParams(location.search).get("user")),
    users: collections.User,
    actors: collections.Actor,
    messages: collections.ChatMessage,
    macros: collections.Macro,
    get combat() {
      return Object.keys(world.Combatant).length ? combat : null;
    },
    get time() {
      const worldTime = world.Setting["core.time"]?.value ?? 0;
      return {
        worldTime,
        advance: (by) => write("Setting", "core.time", { value: worldTime + by }),
      };
    },
    world: { id: world.id },
    scenes: strict("scenes", {
      get active() {
        return collections.Scene.find((scene) => scene.active);
      },
    }),
    system: { id: world.system, title: world.system, version: "1.0" },
    version: `${world.generation}.1`,
    release: { generation: world.generation },
    modules,
    dice3d: {
      shown: [],
      showForRoll(roll, _user, synchronize) {
        this.shown.push([synchronize, ...roll.dice[0].results.map(({ result }) => result)]);
      },
    },
    clipboard: strict("clipboard", { copyPlainText: async (text) => notify(escapeHTML(text)) }),
    i18n: strict("i18n", {
      localize: (key) => key.split(".").reduce((within, name) => within?.[name], strings) ?? key,
    }),
    keybindings: strict("keybindings", {
      get: (_module, action) => keybindings.get(action).editable,
      register(_module, action, binding) {
        if (!initialising) throw new Error("Keybindings are registered during init");
        keybindings.set(action, binding);
      },
    }),
    settings: strict("settings", {
      settings: registered,
      storage: new Map([["world", world.Setting]]),
      registerMenu: (_scope, _name, menu) => menus.push(menu),
      register: (scope, name, options) => registered.set(`${scope}.${name}`, options),
      get(scope, name, key = `${scope}.${name}`) {
        const local = setting(key).scope === "client";
        return (
          (local ? JSON.parse(localStorage.getItem(key)) : world.Setting[key]?.value) ??
          setting(key).default
        );
      },
      async set(scope, name, value, key = `${scope}.${name}`) {
        if (setting(key).scope === "client") localStorage.setItem(key, JSON.stringify(value));
        else await write("Setting", key, { value });
      },
    }),
    socket: strict("socket", {
      on: (name, listener) => name === "module.veilroll" && socketListeners.push(listener),
      emit(name, data, { recipients } = {}) {
        if (recipients?.length === 0) throw new Error("What empty recipients do is unknown");
        if (manifest.socket && name === "module.veilroll") send({ op: "emit", data, recipients });
      },
    }),
  },
  foundry: {
    applications: strict("applications", { api: strict("api", { ApplicationV2 }) }),
    helpers: { interaction: { KeyboardManager: { MODIFIER_KEYS: { SHIFT: "Shift" } } } },
    utils: strict("utils", { escapeHTML, fromUuidSync }),
  },
  ui: { notifications: strict("notifications", { info: notify, warn: notify, error: notify }) },
  canvas: { tokens },
  CONFIG: {
    Actor: { documentClass: Actor },
    Combat: { documentClass: Combat },
    TextEditor: { enrichers: [] },
    specialStatusEffects: { INVISIBLE: "invisible" },
  },
  Roll: {
    fromData: ({ total, terms, evaluated }) =>
      strict("roll", evaluated ? { total, dice: terms } : {}),
  },
  ChatMessage,
  Macro,
};
for (const [name, model] of Object.entries(models)) globalThis[name] = strict(name, model);
Object.assign(globalThis, { Hooks, write }, world.libWrapper && { libWrapper });

for (const path of manifest.styles) {
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: file(path) }),
  );
}
for (const path of manifest.esmodules) await import(`./${file(path)}`);
Hooks.callAll("init");
initialising = false;
draw();
Hooks.callAll("canvasReady");
handlers.emit = ({ data, sender }) => socketListeners.forEach((listener) => listener(data, sender));
handlers.document = (change) => {
  receive(change);
  if (change.type === "ChatMessage") drawMessage(change.id);
};
for (const message of world.early) handlers[message.op](message);
Hooks.callAll("ready");
document.body.dataset.ready = "yes";
