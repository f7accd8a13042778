// The usual Node way to do the bridge's main job: roll, write with a sync, then tell the table.
import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import { ClassicLevel } from "classic-level";
import { Server } from "socket.io";

const db = new ClassicLevel(process.argv[2], { valueEncoding: "json" });
const http = createServer();
const io = new Server(http, { transports: ["websocket"] });
const characters = new Map();
let sequence = 0;

async function call(table, { characters: [characterId], terms }) {
  const { name, level, scores, primes } = characters.get(`${table}/${characterId}`);
  const die = new DiceRoll("1d20").total;
  const modifier = Math.floor((scores[terms.attribute] - 10) / 3);
  const base = primes.includes(terms.attribute) ? 12 : 18;
  const total = die + level + modifier;
  const target = base + terms.challenge_level;
  const outcome = total >= target ? "success" : "failure";
  const shown = {
    id: randomBytes(8).toString("hex"),
    at: Date.now(),
    name,
    label: "Strength check",
    narration: outcome === "success" ? `${name} manages it.` : `${name} cannot manage it.`,
  };
  const working = { die, level, modifier, base };
  const check = { ...shown, characterId, terms, dice: [die], total, target, outcome, working };
  await db.put(`${table}/${String(sequence++).padStart(12, "0")}`, check, { sync: true });
  io.to(`${table}/gm`).emit("check", check);
  io.to(`${table}/player`).emit("check", shown);
  return { checks: [shown.id] };
}

io.on("connection", (socket) => {
  const { table, role } = socket.handshake.auth;
  socket.join(`${table}/${role}`);
  if (role !== "gm") return;
  socket.on("put_character", ({ character }, answer) => {
    characters.set(`${table}/${character.id}`, character);
    answer({});
  });
  socket.on("call", async (request, answer) => answer(await call(table, request)));
});

await db.open();
http.listen(0, "127.0.0.1", () => console.log(http.address().port));
