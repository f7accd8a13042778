"""The stand-in's server: it copies every document to every client, and routes socket messages."""

import asyncio
import json
import mimetypes
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response

from veilroll import module_files

FILES = {f"/{path.name}": path.read_bytes() for path in Path(__file__).parent.glob("*.*")}
FILES |= {f"/modules/veilroll/{name}": body for name, body in module_files.files().items()}


def assign(document, path, value):
    *parents, last = path.split(".")
    for name in parents:
        document = document.setdefault(name, {})
    document[last] = value


class World:
    def __init__(self, generation, system, actors, tokens, **more):
        users = {"gm": "GM", "co": "Co-GM", "one": "Player One", "two": "Player Two"}
        self.data = {
            "id": "world",
            "generation": generation,
            "system": system,
            "User": {u: {"name": n, "isGM": "GM" in n, "active": False} for u, n in users.items()},
            "Actor": actors,
            "Token": tokens,
            "Scene": {"map": {"active": True}, "castle": {}},
            **{kind: {} for kind in ("ChatMessage", "Macro", "Setting")},
            **{kind: {} for kind in ("Combatant", "CombatantGroup")},
            **more,
        }
        self.clients = {}
        self.honours_recipients = True
        self.lose = lambda sender, data: False
        self.hinder = None
        """Awaited with the user and the write before it is made. It may return an error."""
        self._writes = set()

    def __getitem__(self, kind):
        return self.data[kind]

    def write(self, kind, key, changes):
        if changes is None:
            del self[kind][key]
        for path, value in (changes or {}).items():
            assign(self[kind].setdefault(key, {}), path, value)
        change = {"op": "document", "type": kind, "id": key, "data": self[kind].get(key)}
        broadcast(self.clients, json.dumps(change | {"changes": changes}))

    def _refusal(self, user, type, id, data, create, **_):
        old = self[type].get(id)
        if create and old:
            return "That id is taken"
        authors = {document.get("author", user) for document in (old or {}, data or {})}
        own_message = type == "ChatMessage" and authors == {user}
        own_actor = type == "Actor" and user in old.get("owners", ())
        return None if self["User"][user]["isGM"] or own_message or own_actor else "Not permitted"

    async def _write_for(self, connection, user, message):
        error = self.hinder and await self.hinder(user, message)
        if not (error := error or self._refusal(user, **message)):
            self.write(message["type"], message["id"], message["data"])
        answer = {"op": "answer", "number": message["number"], "error": error}
        broadcast([connection], json.dumps(answer))

    def _handle(self, connection, user, message):
        if message["op"] == "write":
            self._writes.add(asyncio.create_task(self._write_for(connection, user, message)))
        elif not self.lose(user, message["data"]):
            wanted = self.honours_recipients and message.get("recipients")
            others = [
                c
                for c, u in self.clients.items()
                if c is not connection and (not wanted or u in wanted)
            ]
            broadcast(others, json.dumps({"op": "emit", "data": message["data"], "sender": user}))

    async def _connected(self, connection):
        (user,) = parse_qs(urlsplit(connection.request.path).query)["user"]
        if not self["User"][user]["active"]:
            self.write("User", user, {"active": True})
        self.clients[connection] = user
        broadcast([connection], json.dumps({"op": "world", "world": self.data}))
        with suppress(ConnectionClosed):
            async for text in connection:
                self._handle(connection, user, json.loads(text))
        del self.clients[connection]
        if user not in self.clients.values():
            self.write("User", user, {"active": False})

    @asynccontextmanager
    async def served(self, tls=None):
        async with serve(
            self._connected,
            "127.0.0.1",
            0,
            process_request=_file,
            ssl=tls,
            max_size=None,
            close_timeout=0.2,
        ) as server:
            self.port = server.sockets[0].getsockname()[1]
            self.origin = f"http{'s' * bool(tls)}://foundry.test:{self.port}"
            yield self
        for write in self._writes:
            write.cancel()


def _file(connection, request):
    path = urlsplit(request.path).path
    if path == "/socket":
        return None
    path = "/index.html" if path == "/" else path
    headers = Headers({"Content-Type": mimetypes.guess_type(path)[0] or "", "Connection": "close"})
    return (
        Response(200, "OK", headers, FILES[path]) if path in FILES else connection.respond(404, "")
    )
