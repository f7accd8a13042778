"""An async client, for bots and protocol tests."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, cast, get_args

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import ConnectionClosed

from veilroll.errors import Refusal
from veilroll.messages import PROTOCOL, frames
from veilroll.messages.requests import REQUESTS, Hello, Request
from veilroll.messages.schema import answer_type
from veilroll.messages.views import Check, PlayerCheck, Post
from veilroll.rules.fields import Disclosure

__all__ = ["Client", "Refusal", "connect"]

_Incoming = frames.Push | frames.Ok | frames.Error
_KNOWN = {frame.__struct_config__.tag for frame in get_args(_Incoming)}


class _Typed(msgspec.Struct):
    type: str


_read_type = msgspec.json.Decoder(_Typed).decode


@asynccontextmanager
async def connect(url: str, token: str, *, as_user: str | None = None) -> AsyncIterator[Client]:
    """Sign in at `url`, such as `ws://127.0.0.1:30333/ws`. A bad token raises `Refusal`."""
    async with open_socket(url, compression=None, max_size=None) as socket:
        hello = Hello(protocol=PROTOCOL, token=token, as_=as_user)
        await socket.send(msgspec.json.encode(hello), text=True)
        first = msgspec.json.decode(await socket.recv(), type=frames.Welcome | frames.Error)
        if isinstance(first, frames.Error):
            raise first.refusal()
        client = Client(socket, first)
        reading = asyncio.create_task(client.read())
        try:
            yield client
        finally:
            await socket.close()
            await reading


class Client:
    """Requests may overlap. An `error` raises `Refusal`; a lost socket, `ConnectionError`."""

    def __init__(self, socket: ClientConnection, welcome: frames.Welcome) -> None:
        self.welcome = welcome
        self._socket = socket
        self._decode = msgspec.json.Decoder(_Incoming).decode
        self._asked: dict[str, list[asyncio.Future[bytes]]] = {}
        self._pushes: asyncio.Queue[frames.Push | None] = asyncio.Queue()

    async def send[Answer: frames.Ok](self, request: Request[Answer]) -> Answer:
        """Send any type in `veilroll.messages.requests`, and get its own type of answer."""
        frame = await self._ask(request.id, request)
        return cast("Answer", msgspec.json.decode(frame, type=answer_type(type(request))))

    async def request(self, type_: str, /, **fields: object) -> Any:  # noqa: ANN401
        """Send a request by its name on the wire. Its `id` is random unless given."""
        request_id = str(fields.get("id") or secrets.token_hex(12))
        frame = await self._ask(request_id, {"type": type_, **fields, "id": request_id})
        return msgspec.json.decode(frame, type=answer_type(REQUESTS[type_]))

    async def invite(self, user: str, name: str | None = None) -> str:
        """Return a token for that player."""
        answer: frames.Invited = await self.request("invite", user=user, name=name or user)
        return answer.token

    async def put_character(self, character: Mapping[str, object]) -> None:
        """Add the character with that `id`, or replace what is entered for it."""
        await self.request("put_character", character=character)

    async def call(
        self, characters: Sequence[str], terms: Mapping[str, object], **options: object
    ) -> list[str]:
        """Return the checks' ids."""
        answer: frames.Called = await self.request(
            "call", characters=characters, terms=terms, **options
        )
        return answer.checks

    async def roll(self, check: str) -> None:
        """Roll a check that is waiting, as its character's owner or as a GM."""
        await self.request("roll", check=check)

    async def disclose(self, check: str, disclosure: Disclosure, narration: str = "") -> None:
        """Raise a check's level. It cannot be lowered again."""
        await self.request("disclose", check=check, disclosure=disclosure, narration=narration)

    async def odds(
        self, characters: Sequence[str], terms: Mapping[str, object]
    ) -> dict[str, dict[str, float]]:
        """By character and then by outcome. Nothing is rolled."""
        answer: frames.Chances = await self.request("odds", characters=characters, terms=terms)
        return answer.odds

    async def post(self, text: str, **options: object) -> str:
        """Return the post's id."""
        answer: frames.Made = await self.request("post", text=text, **options)
        return answer.made_id

    async def history(self, **options: object) -> list[PlayerCheck | Check]:
        """One page of this user's views, newest first."""
        answer: frames.Page = await self.request("history", **options)
        return answer.checks

    async def pushes(self) -> AsyncIterator[frames.Push]:
        """Each push not yet taken, until the socket closes. They queue until they are taken."""
        while (push := await self._pushes.get()) is not None:
            yield push
        self._pushes.put_nowait(None)

    async def next_check(self) -> PlayerCheck | Check:
        """Wait for the next `check` push, passing over other pushes."""
        async for push in self.pushes():
            if isinstance(push, frames.CheckPush):
                return push.check
        raise ConnectionError("The bridge closed the connection.")

    async def next_post(self) -> Post:
        """Wait for the next `post` push, passing over other pushes."""
        async for push in self.pushes():
            if isinstance(push, frames.PostPush):
                return push.post
        raise ConnectionError("The bridge closed the connection.")

    async def read(self) -> None:
        """Route incoming frames until the socket closes. `connect` runs this."""
        try:
            with suppress(ConnectionClosed):
                while True:
                    self._route(await self._socket.recv(decode=False))
        finally:
            self._pushes.put_nowait(None)
            for answer in (answer for asked in self._asked.values() for answer in asked):
                if not answer.done():
                    answer.set_exception(ConnectionError("The bridge closed the connection."))

    def _route(self, data: bytes) -> None:
        if _read_type(data).type not in _KNOWN:
            return  # A later bridge's new push.
        frame = self._decode(data)
        if not isinstance(frame, frames.Ok | frames.Error):
            self._pushes.put_nowait(frame)
            return
        for answer in self._asked.pop(frame.id or "", ()):
            if answer.done():
                continue
            if isinstance(frame, frames.Error):
                answer.set_exception(frame.refusal())
            else:
                answer.set_result(data)

    async def _ask(self, request_id: str, request: object) -> bytes:
        data = msgspec.json.encode(request)
        answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._asked.setdefault(request_id, []).append(answer)
        try:
            await self._socket.send(data, text=True)
            return await answer
        except ConnectionClosed as closed:
            raise ConnectionError("The bridge closed the connection.") from closed
        finally:
            answer.cancel()
