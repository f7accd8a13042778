import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Link } from "../../foundry-module/scripts/link/link.js";
import { Relay, RelayedLine } from "../../foundry-module/scripts/link/relay.js";

const WELCOME = { type: "welcome", state: { characters: [], waiting: [], proposals: [] } };

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

/** A link, and each channel that it opens. */
function linked() {
  const [link, channels] = [new Link(), []];
  link.use((receive, closed) => {
    const sent = [];
    channels.push({ receive, closed, sent });
    return { send: (frame) => sent.push(frame), close() {} };
  });
  return { link, channels };
}

test("a request in flight is sent again under its own id", async () => {
  const { link, channels } = linked();
  channels[0].receive(WELCOME);
  const answer = link.request("roll", { check: "c" });
  channels[0].closed();
  mock.timers.tick(60_000);
  channels[1].receive(WELCOME);
  assert.deepEqual(channels[1].sent, channels[0].sent);
  channels[1].receive({ type: "ok", id: channels[0].sent[0].id, checks: ["c"] });
  assert.deepEqual((await answer).checks, ["c"]);
});

test("a new request waits out a blip, and is never sent after it has been given up", async () => {
  const { link, channels } = linked();
  const late = link.request("roll", { check: "late" });
  mock.timers.tick(2000);
  link.request("roll", { check: "in time" });
  mock.timers.tick(1000);
  await assert.rejects(late, { code: "offline" });
  channels[0].receive(WELCOME);
  assert.deepEqual(
    channels[0].sent.map(({ check }) => check),
    ["in time"],
  );
});

test("retries slow down to one in four to eight seconds", () => {
  const { link, channels } = linked();
  const waits = Array.from({ length: 10 }, (_, tries) => {
    let waited = 0;
    for (channels[tries].closed(); channels.length === tries + 1; waited += 100)
      mock.timers.tick(100);
    return waited;
  });
  assert.ok(
    waits[0] <= 200 && waits.slice(6).every((wait) => wait >= 4000 && wait <= 8000),
    `${waits}`,
  );
  assert.equal(link.status, "offline");
});

test("a link that is turned away forgets the table and stops trying", async () => {
  const { link, channels } = linked();
  channels[0].receive({ ...WELCOME, state: { characters: [{ id: "pc" }] } });
  const pending = link.request("history", {});
  channels[0].receive({ type: "error", id: null, code: "unauthorized", message: "Revoked." });
  await assert.rejects(pending, /Revoked/);
  mock.timers.tick(60_000);
  assert.deepEqual([link.status, link.mirror.character.size, channels.length], ["refused", 0, 1]);
});

/** A steward's relay, the sockets that it opens, and what it tells each player. */
function relaying() {
  const [sockets, told] = [[], []];
  globalThis.WebSocket = class {
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.closed = true;
    }
  };
  const relay = new Relay({ address: "http://bridge.test", token: "t" }, (...what) =>
    told.push(what),
  );
  return { relay, sockets, told };
}

test("each player has a socket of their own, as the user whom Foundry named", () => {
  const { relay, sockets, told } = relaying();
  for (const id of ["one", "two"]) relay.receive({ kind: "join", as: "gm" }, { id, name: id });
  for (const socket of sockets) socket.onopen();
  relay.receive({ kind: "request", frame: { type: "roll" } }, { id: "two" });
  assert.deepEqual(
    sockets.map(({ sent }) => sent.map((frame) => frame.as ?? frame.type)),
    [["one"], ["two", "roll"]],
  );
  sockets[0].onmessage({ data: '{"type":"check"}' });
  relay.receive({ kind: "request", frame: {} }, { id: "three" });
  assert.deepEqual(told, [
    ["one", { kind: "frame", frame: { type: "check" } }],
    ["three", { kind: "closed" }],
  ]);
});

test("a flood of joins opens one more socket", () => {
  const { relay, sockets } = relaying();
  for (let count = 0; count < 50; count++) relay.receive({ kind: "join" }, { id: "one" });
  mock.timers.tick(500);
  assert.deepEqual(
    sockets.map(({ closed }) => closed),
    [true, undefined],
  );
});

test("a player takes silence for a lost line, even while others' news arrives", () => {
  const [line, closed] = [new RelayedLine(() => true), mock.fn()];
  const channel = line.open(() => {}, closed);
  line.receive({ kind: "frame", frame: WELCOME });
  mock.timers.tick(60_000);
  assert.equal(closed.mock.callCount(), 0);
  channel.send({ type: "roll" });
  line.receive({ kind: "frame", frame: { type: "check" } });
  mock.timers.tick(4000);
  assert.equal(closed.mock.callCount(), 1);
});
