/** @import * as P from "#protocol" */
import { Emitter } from "./emitter.js";

/**
 * @typedef {P.CheckPush["check"]} AnyCheck
 * @typedef {AnyCheck | P.Post} Entry
 * @typedef {"character" | "member" | "prepared" | "proposal" | "fact" | "notice" | "info" | "day"
 *   | "roll_table" | "exploration"} Topic
 * @typedef {Record<Topic, [id?: string]> & {state: [], entry: [Entry]}} MirrorEvents
 */

/** @type {Topic[]} */
export const TOPICS = [
  "info",
  "character",
  "member",
  "prepared",
  "proposal",
  "fact",
  "notice",
  "day",
  "roll_table",
  "exploration",
];

/**
 * The table as the bridge last described it to this user.
 * @extends {Emitter<MirrorEvents>}
 */
export class Mirror extends Emitter {
  /** @type {Map<string, P.GmCharacter | P.OwnCharacter>} */
  character = new Map();
  /** @type {Map<string, P.Member>} */
  member = new Map();
  /** @type {Map<string, P.Prepared>} */
  prepared = new Map();
  /** @type {Map<string, P.Proposal>} */
  proposal = new Map();
  /** @type {Map<string, P.Remembered>} */
  fact = new Map();
  /** @type {Map<string, P.Notice>} */
  notice = new Map();
  /** @type {Map<string, AnyCheck>} */
  waiting = new Map();
  /** @type {Map<string, P.RollTableText>} */
  roll_table = new Map();
  /** @type {P.Exploration | undefined} */
  exploration;
  /** @type {P.TableInfo | undefined} */
  info;
  day = 0;
  /** Counts changes to the table. A check or a post is not one. */
  revision = 0;

  /** The characters as a GM is shown them. */
  get cast() {
    return [...this.character.values()].filter((character) => character.view === "gm");
  }

  /** The characters that this player plays, each person once. */
  get own() {
    const all = [...this.character.values()].filter((character) => character.view === "own");
    return all.every(({ offstage }) => offstage) ? all : all.filter(({ offstage }) => !offstage);
  }

  /** The checks that wait for this player to roll. */
  get prompts() {
    return [...this.waiting.values()].filter((check) => "can_roll" in check);
  }

  /** @param {string} id */
  castMember(id) {
    const character = this.character.get(id);
    return character?.view === "gm" ? character : undefined;
  }

  /** @param {string} name */
  kind(name) {
    return this.info?.catalogue.kinds.find(({ kind }) => kind === name);
  }

  /** @param {string} id */
  game(id) {
    return this.info?.catalogue.games.find((game) => game.id === id);
  }

  /** @param {P.State} state */
  reset(state) {
    this.revision++;
    this.character = byId(state.characters);
    this.member = byId(state.members);
    this.prepared = byId(state.prepared);
    this.proposal = byId(state.proposals);
    this.fact = byId(state.facts);
    this.notice = byId(state.notices);
    this.waiting = byId(state.waiting);
    this.info = state.info ?? undefined;
    this.day = state.day ?? 0;
    this.roll_table = byId(state.roll_tables);
    this.exploration = state.exploration ?? undefined;
    for (const topic of TOPICS) this.emit(topic);
    this.emit("state");
  }

  /** @param {P.Protocol["push"]} push */
  apply(push) {
    if (push.type !== "check" && push.type !== "post") this.revision++;
    switch (push.type) {
      case "state":
        return this.reset(push.state);
      case "check":
        if (push.check.status === "waiting") this.waiting.set(push.check.id, push.check);
        else this.waiting.delete(push.check.id);
        return this.emit("entry", push.check);
      case "post":
        return this.emit("entry", push.post);
      case "character":
        return this.#put(push.type, this.character, push.character);
      case "member":
        return this.#put(push.type, this.member, push.member);
      case "prepared":
        return this.#put(push.type, this.prepared, push.prepared);
      case "proposal":
        return this.#put(push.type, this.proposal, push.proposal);
      case "fact":
        return this.#put(push.type, this.fact, push.fact);
      case "notice":
        return this.#put(push.type, this.notice, push.notice);
      case "roll_table":
        return this.#put(push.type, this.roll_table, push.roll_table);
      case "exploration":
        this.exploration = push.exploration;
        return this.emit("exploration");
      case "removed":
        this[push.what].delete(push.removed_id);
        return this.emit(push.what, push.removed_id);
      case "info":
        this.info = push.info;
        return this.emit("info");
      case "day":
        this.day = push.day;
        return this.emit("day");
    }
  }

  /**
   * @template {{id: string}} Item
   * @param {Topic} topic
   * @param {Map<string, Item>} items
   * @param {Item} item
   */
  #put(topic, items, item) {
    items.set(item.id, item);
    this.emit(topic, item.id);
  }
}

/**
 * @template {{id: string}} Item
 * @param {Item[]} [items]
 */
function byId(items = []) {
  return new Map(items.map((item) => [item.id, item]));
}
