"""A bridge in the test's own process, with scripted dice.

Put `pytest_plugins = ["veilroll.testing"]` in `conftest.py` to get the `bridge` fixture.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

import pytest_asyncio

from veilroll.client import Client, connect
from veilroll.dice.source import Dice, GivenDice, fair_dice
from veilroll.server.bridge import running
from veilroll.store.store import Store


class ScriptedDice:
    """Rolls the faces that it has been given, in order, and fair dice when it has none."""

    def __init__(self, otherwise: Dice = fair_dice) -> None:
        self.faces: deque[int] = deque()
        self.otherwise = otherwise

    def script(self, *faces: int) -> None:
        """A face that its die does not have makes the bridge refuse that request."""
        self.faces.extend(faces)

    def __call__(self, sides: int) -> int:
        return GivenDice([self.faces.popleft()])(sides) if self.faces else self.otherwise(sides)


class LocalBridge:
    """Its clients are closed when it stops."""

    def __init__(self, data: Path, port: int, dice: ScriptedDice, stack: AsyncExitStack) -> None:
        self.data = data
        self.port = port
        self.url = f"ws://127.0.0.1:{port}/ws"
        self.dice = dice
        self._stack = stack
        self._gms: dict[str, Client] = {}

    async def token(self, table: str = "main") -> str:
        """A new GM token."""

        def issue() -> str:
            with closing(Store(self.data)) as store:
                token = store.issue(table)
                store.commit()
                return token

        # In a thread, since it may have to wait for the bridge's commit, which needs this loop.
        return await asyncio.to_thread(issue)

    async def connect(self, token: str, *, as_user: str | None = None) -> Client:
        """A further client. With a GM's token, `as_user` makes it that player."""
        return await self._stack.enter_async_context(connect(self.url, token, as_user=as_user))

    async def gm(self, table: str = "main") -> Client:
        """The table's GM, connected once."""
        if table not in self._gms:
            self._gms[table] = await self.connect(await self.token(table))
        return self._gms[table]

    async def player(self, user: str, table: str = "main") -> Client:
        """Invite that user and connect as them."""
        return await self.connect(await (await self.gm(table)).invite(user))


@asynccontextmanager
async def local_bridge(data: Path) -> AsyncIterator[LocalBridge]:
    """On a free port. Using the same `data` again is a restart."""
    dice = ScriptedDice()
    async with running(data, "127.0.0.1", 0, dice) as served, AsyncExitStack() as stack:
        yield LocalBridge(data, served.port, dice, stack)


@pytest_asyncio.fixture
async def bridge(tmp_path: Path) -> AsyncIterator[LocalBridge]:
    """A running bridge with no tables, in the test's own folder."""
    async with local_bridge(tmp_path / "data") as started:
        yield started
