// One load generator for both servers: tables of a GM and five players, one call in flight at each.
// It prints "start" when it has warmed up and the result when it is done, then waits to be ended.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const { server, port, tokens, seconds, pause } = JSON.parse(process.argv[2]);
const PLAYERS = ["a", "b", "c", "d", "e"];
const character = { id: "pc", name: "Fighter", owners: ["a"], level: 5 };
Object.assign(character, { scores: { str: 16 }, primes: ["str"] });

/** Each opener resolves to a function that sends a request and resolves to its answer. */
const open = {
  async veilroll(table, _role, token, onCheck) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, { perMessageDeflate: false });
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "hello", protocol: 1, token: token ?? tokens[table] }));
    await once(socket, "message");
    let answered;
    socket.on("message", (data) => {
      const head = data.toString("latin1", 0, 15);
      if (head === '{"type":"check"') onCheck();
      else if (head.startsWith('{"type":"ok"')) answered(data);
      else if (head === '{"type":"error"') throw new Error(String(data));
    });
    return (type, fields) => {
      socket.send(JSON.stringify({ type, id: randomBytes(8).toString("hex"), ...fields }));
      return new Promise((resolve) => (answered = resolve));
    };
  },

  async baseline(table, role, _token, onCheck) {
    const url = `ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`;
    const socket = new WebSocket(url, { perMessageDeflate: false });
    await once(socket, "message");
    socket.send(`40${JSON.stringify({ table, role })}`);
    await once(socket, "message");
    let answered;
    socket.on("message", (data) => {
      const head = data.toString("latin1", 0, 2);
      if (head === "42") onCheck();
      else if (head === "43") answered(data);
      else if (head === "2") socket.send("3");
    });
    return (type, fields) => {
      socket.send(
        `421${JSON.stringify([type, { id: randomBytes(8).toString("hex"), ...fields }])}`,
      );
      return new Promise((resolve) => (answered = resolve));
    };
  },
}[server];

async function seat(table) {
  let missing = 0;
  let told;
  const onCheck = () => --missing === 0 && told(performance.now());
  const ask = await open(table, "gm", undefined, onCheck);
  await ask("put_character", { character });
  for (const user of PLAYERS) {
    const invited = server === "veilroll" && JSON.parse(await ask("invite", { user, name: user }));
    await open(table, "player", invited.token, onCheck);
  }
  return async () => {
    missing = PLAYERS.length + 1;
    const everyone = new Promise((resolve) => (told = resolve));
    const terms = { kind: "attribute", attribute: "str", challenge_level: (Math.random() * 9) | 0 };
    const began = performance.now();
    await ask("call", { characters: ["pc"], terms });
    return (await everyone) - began;
  };
}

const tables = [];
for (let first = 0; first < tokens.length; first += 25) {
  const next = tokens.slice(first, first + 25).map((_, offset) => seat(first + offset));
  tables.push(...(await Promise.all(next)));
}

async function play(duration) {
  const waits = [];
  const until = performance.now() + duration * 1000;
  const playing = tables.map(async (call) => {
    while (performance.now() < until) {
      waits.push(await call());
      if (pause) await sleep(pause * 1000);
    }
  });
  await Promise.all(playing);
  return waits.sort((a, b) => a - b);
}

await play(Math.min(seconds, 2));
console.log("start");
const waits = await play(seconds);
const at = (share) => waits[Math.floor(waits.length * share)];
console.log(JSON.stringify({ checks: waits.length, p50: at(0.5), p99: at(0.99) }));
await sleep(10_000);
process.exit();
