// Just enough on screen to be used by hand: controls, tokens, chat, a journal and a hotbar.
import { Hooks, strict, world } from "./core.js";
import { collections } from "./documents.js";
import { renderSheet } from "./systems.js";

const $ = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const keybindings = new Map();
export const menus = [];
export const tokens = strict("canvas.tokens", {
  get placeables() {
    return collections.Token.filter((token) => token.parent.isView);
  },
  controlled: [],
  hover: null,
});

export const escapeHTML = (text) => make("p", { textContent: text }).innerHTML;
export const notify = (html) => $("notifications").append(make("li", { innerHTML: html }));

export class ApplicationV2 {
  constructor({ position }) {
    this.position = position;
    this.element = null;
    return strict("ApplicationV2", this);
  }
  get rendered() {
    return Boolean(this.element);
  }
  setPosition(position) {
    this.position = position;
    for (const [side, size] of Object.entries(position)) {
      this.element.style[side] = size === "auto" ? size : `${size}px`;
    }
  }
  async render({ force }) {
    if (!force) return;
    const result = await this._renderHTML();
    const { id, classes, window } = this.constructor.DEFAULT_OPTIONS;
    this.element ??= document.body.appendChild(
      make("section", {
        id,
        className: ["application", ...classes].join(" "),
        innerHTML: `<header>${game.i18n.localize(window.title)} <button>Close window</button></header><div class="window-content"></div>`,
      }),
    );
    this.setPosition(this.position);
    this.element.querySelector("header button").onclick = () => {
      this.element.remove();
      this.element = null;
    };
    this._replaceHTML(result, this.element.lastChild);
  }
}

export function drawMessage(id) {
  const message = collections.ChatMessage.get(id);
  const old = $(`message-${id}`);
  if (!message) return old?.remove();
  const content = message.content.replace(/\[\[(.*?)\]\]|@UUID\[(.*?)\]/g, "<a>$1$2</a>");
  const innerHTML = `<header>${message.data.speaker?.alias ?? message.author.name}</header><div class="message-content">${content}</div>`;
  const element = make("li", { id: `message-${id}`, innerHTML });
  Hooks.callAll("renderChatMessageHTML", message, element, {});
  if (old) old.replaceWith(element);
  else $("chat").append(element);
}

function typeInChat(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const typed = event.target.value;
  const text =
    world.generation >= 14 ? `<p>${escapeHTML(typed).replaceAll("\n", "</p><p>")}</p>` : typed;
  event.target.value = "";
  const data = { speaker: { token: tokens.controlled[0]?.id } };
  if (Hooks.call("chatMessage", {}, text, data)) ChatMessage.create({ content: text });
}

function select(token, { shiftKey }) {
  token.control({ releaseOthers: !shiftKey });
  $("hud").firstChild.replaceChildren();
  Hooks.callAll("renderTokenHUD", { object: token }, $("hud"));
  const [newer, older] = [[], []];
  Hooks.callAll("getHeaderControlsActorSheetV2", { document: token.actor }, newer);
  Hooks.callAll("getActorSheetHeaderButtons", { actor: token.actor }, older);
  const buttons = [...newer, ...older].map((each) =>
    make("button", { textContent: each.label, onclick: each.onClick ?? each.onclick }),
  );
  $("sheet").replaceChildren(...buttons);
  renderSheet(token.actor, $("rolls"));
}

async function drawJournal() {
  const found = [];
  for (const { pattern, enricher, id, onRender } of CONFIG.TextEditor.enrichers) {
    for (const match of world.Setting["core.journal"]?.value.matchAll(pattern) ?? []) {
      const wrapper = make("span");
      wrapper.append(await enricher(match, {}));
      found.push(wrapper);
      if (id) onRender?.(wrapper);
    }
  }
  $("journal").replaceChildren(...found);
}

export function draw() {
  const controls = { tokens: { tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  for (const { title, onChange } of Object.values(controls.tokens.tools)) {
    $("controls").append(
      make("button", { textContent: game.i18n.localize(title), onclick: onChange }),
    );
  }
  for (const { label, type: Menu } of menus) {
    const onclick = () => new Menu({}).render(true);
    $("menus").append(make("button", { textContent: game.i18n.localize(label), onclick }));
  }
  for (const token of tokens.placeables) {
    const onmouseenter = () => (tokens.hover = token);
    const onmouseleave = () => (tokens.hover = null);
    $("tokens").append(
      make("button", {
        id: `token-${token.id}`,
        textContent: token.name,
        onclick: (event) => select(token, event),
        onmouseenter,
        onmouseleave,
      }),
    );
  }
  Object.keys(world.ChatMessage).forEach(drawMessage);
  $("chat-message").onkeydown = typeInChat;
  $("editor").oninput = () => game.settings.set("core", "journal", $("editor").textContent);
  Hooks.on("createSetting", drawJournal);
  $("hotbar").ondragover = (event) => event.preventDefault();
  $("hotbar").ondrop = ({ dataTransfer }) =>
    Hooks.call("hotbarDrop", {}, JSON.parse(dataTransfer.getData("text/plain")), 1);
  $("hotbar").onclick = () =>
    new Function(collections.Macro.get(game.user.data.hotbar[1]).command)();
  addEventListener("keydown", (event) => {
    if (event.target.matches("input, textarea, select")) return;
    if (event.key === "Tab") event.preventDefault(); // Foundry takes it to cycle tokens.
    for (const {
      editable: [{ key, modifiers }],
      onDown,
      restricted,
    } of keybindings.values()) {
      const held = modifiers.every((modifier) => event.getModifierState(modifier));
      if (event.code === key && held && (game.user.isGM || !restricted)) onDown();
    }
  });
}
