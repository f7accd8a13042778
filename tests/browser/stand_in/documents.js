// Documents. As in Foundry, every client holds them all, whoever may see them.
import { Hooks, strict, world, write } from "./core.js";

const randomId = () => Math.random().toString(16).slice(2).padEnd(16, "0");

const pictures = ({ img = null, subject = null }) => ({
  texture: { src: img },
  ring: { enabled: Boolean(subject), subject: { texture: subject } },
});

class Document {
  constructor(kept, id) {
    Object.assign(this, { kept, id });
    return strict(kept, this);
  }
  get data() {
    return world[this.kept][this.id] ?? this.last;
  }
  get name() {
    return this.data.name;
  }
  async update(changes) {
    await write(this.kept, this.id, changes);
    return this;
  }
  delete() {
    return write(this.kept, this.id, null);
  }
  getFlag(scope, key) {
    return this.data.flags?.[scope]?.[key];
  }
  setFlag(scope, key, value) {
    return this.update({ [`flags.${scope}.${key}`]: value });
  }
  unsetFlag(scope, key) {
    return this.setFlag(scope, key, null);
  }
}

class User extends Document {
  get isGM() {
    return this.data.isGM;
  }
  get active() {
    return this.data.active;
  }
  assignHotbarMacro(macro, slot) {
    return this.update({ [`hotbar.${slot}`]: macro.id });
  }
}

export class Actor extends Document {
  pack = null;
  get statuses() {
    return new Set(this.data.statuses);
  }
  get type() {
    return this.hasPlayerOwner ? "character" : "monster";
  }
  get items() {
    return this.base.items ?? [];
  }
  get token() {
    return this.kept === "Token" ? collections.Token.get(this.id) : null;
  }
  get base() {
    return this.token ? world.Actor[this.data.actor] : this.data;
  }
  get uuid() {
    return this.token ? `Scene.map.Token.${this.id}.Actor.${this.data.actor}` : `Actor.${this.id}`;
  }
  /** An unlinked token's own values lie over its actor's. */
  get system() {
    return this.token ? { ...this.base.system, ...this.data.system } : this.data.system;
  }
  toObject() {
    return structuredClone({ system: this.system });
  }
  get prototypeToken() {
    return { name: this.base.tokenName ?? this.base.name, ...pictures(this.base) };
  }
  getDependentTokens({ linked }) {
    return collections.Token.filter((token) => token.actor === this && token.actorLink >= linked);
  }
  get hasPlayerOwner() {
    return Boolean(this.base.owners?.length);
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  testUserPermission(user, level) {
    return level === "OWNER" && (user.isGM || Boolean(this.base.owners?.includes(user.id)));
  }
}

class Token extends Document {
  #own = new Actor("Token", this.id);
  actorLink = !this.data.system;
  baseActor = collections.Actor.get(this.data.actor);
  actor = this.actorLink ? this.baseActor : this.#own;
  /** It stands for both the document and the object on the canvas. */
  get document() {
    return this;
  }
  hover = false;
  destroyed = false;
  renderFlags = {
    set: ({ refreshState }) =>
      refreshState &&
      document.getElementById(`token-${this.id}`).classList.toggle("hovered", this.hover),
  };
  control({ releaseOthers }) {
    canvas.tokens.controlled = [...(releaseOthers ? [] : canvas.tokens.controlled), this];
    Hooks.callAll("controlToken", this, true);
  }
  get texture() {
    return pictures(this.data).texture;
  }
  get ring() {
    return pictures(this.data).ring;
  }
  get hidden() {
    return Boolean(this.data.hidden);
  }
  get parent() {
    return collections.Scene.get(this.data.scene ?? "map");
  }
}

class Scene extends Document {
  isView = this.id === "map";
  get tokens() {
    const here = collections.Token.filter((token) => token.parent === this);
    return Object.assign(here, { get: (id) => here.find((token) => token.id === id) });
  }
  get active() {
    return Boolean(this.data.active);
  }
}

export class ChatMessage extends Document {
  get author() {
    return game.users.get(this.data.author);
  }
  get content() {
    return this.data.content;
  }
  static getSpeakerActor({ token }) {
    return collections.Token.get(token)?.actor ?? null;
  }
  static async create({ _id, ...data }, { keepId } = {}) {
    await write("ChatMessage", keepId ? _id : randomId(), { author: game.user.id, ...data }, true);
  }
}

export class Macro extends Document {
  isAuthor = true;
  get command() {
    return this.data.command;
  }
  static async create(data) {
    const id = randomId();
    await write("Macro", id, data, true);
    return collections.Macro.get(id);
  }
}

class CombatantGroup extends Document {
  get initiative() {
    return this.data.initiative;
  }
}

class Combatant extends CombatantGroup {
  get actor() {
    return collections.Token.get(this.id).actor;
  }
  get group() {
    return collections.CombatantGroup.get(this.data.group) ?? null;
  }
}

export class Combat {
  round = 0;
  combatants = collections.Combatant;
}

function collection(type, Class) {
  const made = new Map();
  const get = (id) => {
    if (!Object.hasOwn(world[type], id)) return undefined;
    if (!made.has(id)) made.set(id, new Class(type, id));
    return made.get(id);
  };
  const all = () => Object.keys(world[type]).map(get);
  return strict(`${type} collection`, {
    get,
    filter: (wanted) => all().filter(wanted),
    find: (wanted) => all().find(wanted),
    [Symbol.iterator]: () => all().values(),
  });
}

const classes = {
  User,
  Actor,
  Token,
  Scene,
  ChatMessage,
  Macro,
  Combatant,
  CombatantGroup,
  Setting: Document,
};
export const collections = Object.fromEntries(
  Object.entries(classes).map(([type, Class]) => [type, collection(type, Class)]),
);

export function fromUuidSync(uuid) {
  const [type, id, , token] = uuid.split(".");
  return (
    (type === "Actor" ? collections.Actor.get(id) : collections.Token.get(token)?.actor) ?? null
  );
}

export function receive({ type, id, data, changes }) {
  const old = collections[type].get(id);
  if (old) old.last = world[type][id];
  if (data) world[type][id] = data;
  else delete world[type][id];
  const document = collections[type].get(id) ?? old;
  const verb = data ? (old ? "update" : "create") : "delete";
  if (type === "Setting") document.key = id;
  if (id === "core.time") Hooks.callAll("updateWorldTime");
  else if (type === "User" && old?.last.active !== data.active)
    Hooks.callAll("userConnected", document, data.active);
  else if (type === "Token" && Object.keys(changes ?? {}).some((key) => key.startsWith("system.")))
    Hooks.callAll("updateActor", document.actor);
  else Hooks.callAll(`${verb}${type}`, document, changes);
}
