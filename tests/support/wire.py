"""Raw sockets that keep every frame, for tests about exactly what crosses the wire."""

import asyncio
import json
import secrets
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from veilroll.store import hosting
from veilroll.store.store import Store

SHEET = {
    "class": "fighter",
    "level": 5,
    "hit_points": 20,
    "max_hit_points": 20,
    "scores": {"str": 16, "dex": 12, "con": 13, "int": 10, "wis": 9, "cha": 8, "ma": 15},
    "primes": ["str"],
    "saving_throw": 12,
    "attack_bonus": 3,
    "armour_class": 15,
    "hit_die": 8,
    "defence": 10,
    "protection": 1,
    "saves": {"magic": 43, "luck": 30},
    "chances": {"strike": 85, "remember": 50, "bend_bars": 40, "attune": 61, "service": 40},
    "skills": {"tracking": 17, "religious lore": 20, "information": 5},
    "spells": {"light": 85},
}
PC = {"id": "pc", "name": "Fighter", "owners": ["owner"], **SHEET}
NPC = {**SHEET, "id": "npc", "name": "Ogre", "level": 4, "defence": 20, "protection": 2}
STRENGTH = {"kind": "attribute", "attribute": "str", "challenge_level": 4}


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.frames = []

    async def receive(self):
        frame = json.loads(await self.socket.recv())
        self.frames.append(frame)
        return frame

    async def send(self, type_, /, **fields):
        request = {"type": type_, "id": secrets.token_hex(8), **fields}
        await self.socket.send(json.dumps(request))
        return request["id"]

    async def ask(self, type_, /, **fields):
        request_id = await self.send(type_, **fields)
        while (frame := await self.receive()).get("id") != request_id:
            pass
        return frame

    async def ok(self, type_, /, **fields):
        answer = await self.ask(type_, **fields)
        assert answer["type"] == "ok", answer
        return answer

    async def error(self, type_, /, **fields):
        answer = await self.ask(type_, **fields)
        assert answer["type"] == "error", answer
        return answer

    async def news(self):
        """The pushes since this was last called. A round trip proves that no more are coming."""
        await self.ask("look", check="")
        frames, self.frames = self.frames, []
        return [frame for frame in frames if frame["type"] not in ("ok", "error", "welcome")]

    async def drained(self):
        """Every frame, once the bridge has closed the connection."""
        with suppress(ConnectionClosed):
            while True:
                await self.receive()
        return self.frames

    async def checks(self):
        return [frame["check"] for frame in await self.news() if frame["type"] == "check"]

    async def view(self, check):
        return (await self.ok("look", check=check))["checks"][0]


async def host_code(data):
    def mint():
        with closing(Store(data)) as store:
            return hosting.host_code(store)

    return await asyncio.to_thread(mint)


class Wires(AsyncExitStack):
    def __init__(self):
        super().__init__()
        self._sockets = []

    def abort(self):
        """With no closing handshakes, which those that read nothing would wait out."""
        for socket in self._sockets:
            socket.transport.abort()

    async def open(self, url, **options):
        options = {"max_size": None, "max_queue": None, "close_timeout": 0.2, **options}
        self._sockets.append(
            socket := await self.enter_async_context(connect(url, proxy=None, **options))
        )
        return Wire(socket)

    async def hello(self, url, **fields):
        wire = await self.open(url)
        await wire.socket.send(json.dumps({"type": "hello", "protocol": 1, **fields}))
        wire.welcome = await wire.receive()
        return wire

    async def host(self, bridge):
        return await self.hello(bridge.url, host=True, code=await host_code(bridge.data))


@dataclass
class Game:
    wires: Wires
    url: str
    tokens: dict
    gm: Wire
    owner: Wire
    other: Wire
    dice: object

    @classmethod
    async def start(cls, wires, url, token, dice=None):
        gm, tokens = await wires.hello(url, token=token), {"gm": token}
        for user in ("owner", "other"):
            tokens[user] = (await gm.ok("invite", user=user, name=user.title()))["token"]
        for character in (PC, NPC):
            await gm.ok("put_character", character=character)
        players = [await wires.hello(url, token=tokens[user]) for user in ("owner", "other")]
        await gm.news()
        return cls(wires, url, tokens, gm, *players, dice)

    async def again(self, user, **fields):
        return await self.wires.hello(self.url, token=self.tokens[user], **fields)

    async def sheet(self, **changes):
        character = {name: value for name, value in (PC | changes).items() if value is not None}
        await self.gm.ok("put_character", character=character)

    async def call(self, terms=STRENGTH, *dice, characters=("pc",), **options):
        """Return the GM's view of the first check, rolled with exactly these dice if any."""
        self.dice.script(*dice)
        answer = await self.gm.ok("call", characters=characters, terms=terms, **options)
        assert not self.dice.faces
        return await self.gm.view(answer["checks"][0])

    async def refused(self, terms, characters=("pc",), **options):
        return await self.gm.error("call", characters=characters, terms=terms, **options)

    async def state(self, user="gm"):
        return (await self.again(user)).welcome["state"]

    async def facts(self):
        return [fact["text"] for fact in (await self.state()).get("facts", [])]
