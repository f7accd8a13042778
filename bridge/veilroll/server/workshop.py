"""Long requests are worked out in a thread, on a copy of their table, while other tables play."""

import sys
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from veilroll.errors import Refusal
from veilroll.messages.frames import Error, Ok
from veilroll.messages.requests import Request
from veilroll.table.routes import Route
from veilroll.table.state import Table
from veilroll.table.transaction import Transaction

# The engine gives up Python's lock at each read and write, and waits this long to get it back.
_SWITCH_SECONDS = 0.0002


class Begun(Exception):
    """The job is to be served again once `future` is done, and its table is to rest until then."""

    def __init__(self, future: Future[Ok | Error]) -> None:
        super().__init__()
        self.future = future


class _Work(NamedTuple):
    frame: bytes
    before: Table
    staged: Transaction
    future: Future[Ok | Error]


class Workshop:
    """Work done on the copy is taken only if the table's stock has not changed meanwhile."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "veilroll-work")
        self._work: dict[object, _Work] = {}
        """By connection."""

    def handle(
        self, sender: object, frame: bytes, tx: Transaction, route: Route, request: Request[Ok]
    ) -> Ok:
        """Raises `Begun` the first time that it is given a frame."""
        work = self._work.pop(sender, None)
        if work is None or work.frame is not frame:
            staged = Transaction(tx.table.copy(), tx.who, tx.dice, tx.at)
            future = self._thread.submit(_yielding, route, staged, request)
            self._work[sender] = _Work(frame, tx.table.copy(), staged, future)
            raise Begun(future)
        if not tx.table.is_stocked_as(work.before):
            return route.handle(tx, request)
        if isinstance(answer := work.future.result(), Error):
            raise answer.refusal()
        for document in work.staged.documents:
            tx.keep(*document)
        tx.pushes += work.staged.pushes
        return answer

    def forget(self, sender: object) -> None:
        self._work.pop(sender, None)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def _yielding(route: Route, tx: Transaction, request: Request[Ok]) -> Ok | Error:
    """A future that held a refusal would be in a cycle with it, and keep the frame in memory."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        return route.handle(tx, request)
    except Refusal as refusal:
        return Error.of(request.id, refusal)
    finally:
        sys.setswitchinterval(usual)
