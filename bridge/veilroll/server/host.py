"""The host's requests and the daily backup. They run in a thread, so that no table waits."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

import structlog
from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.messages import requests
from veilroll.messages.frames import Error, Ok, Pairing
from veilroll.messages.host import Backup, Demo, Overview
from veilroll.server import demo, setup
from veilroll.server.dispatcher import failed
from veilroll.server.session import Session, encode
from veilroll.server.socket import framed
from veilroll.store import backups, failures, folder, hosting
from veilroll.store.copies import Stopped
from veilroll.store.store import Store

log = structlog.get_logger()

BACKUP_SECONDS = 3600
"""How often the day's backup is made again, while the bridge is used."""
_MOST_WAITING = 20

Answer = asyncio.Future[Ok | Error | None]


class Host:
    """It has a connection of its own to the database, just as the command line does."""

    def __init__(self, data: Path, stop_engine: Callable[[], None]) -> None:
        """Whenever the engine has stopped and closed the database, await `restore`."""
        self._data = data
        self._stop_engine = stop_engine
        self._restoring: tuple[Session, requests.Restore] | None = None
        self.tokens: set[bytes] = set()
        """Their hashes."""
        self._thread = ThreadPoolExecutor(1, "veilroll-host")
        self._stopping = Event()
        self._waiting = 0
        self._backup_at = -math.inf
        self._trouble = ""
        self.quit: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def ask(self, session: Session, request: requests.HostRequest[Ok]) -> None:
        def answered(answer: Answer) -> None:
            self._waiting -= 1
            _send(session, answer)
            if isinstance(request, requests.Quit) and not self.quit.done():
                self.quit.set_result(None)

        if self._stopping.is_set():
            return
        if self._waiting >= _MOST_WAITING or self._restoring:
            session.refuse(request.id, Refusal("rate_limit", "Wait for the last to be answered."))
        elif isinstance(request, requests.Restore):
            self._ask_to_restore(session, request)
        else:
            self._waiting += 1
            self._submit(self._answer, request).add_done_callback(answered)

    async def restore(self) -> bool:
        """Returns whether the engine was stopped for this, and so another is to be started."""
        if self._restoring and not self._stopping.is_set():
            session, request = self._restoring
            await asyncio.wait([answer := self._submit(self._restore, request)])
            _send(session, answer)
        asked, self._restoring = self._restoring, None
        return bool(asked) and not self._stopping.is_set()

    def back_up_if_due(self) -> bool:
        """Call it when something has changed. Returns whether a backup was begun."""
        if (now := time.monotonic()) < self._backup_at or self._stopping.is_set():
            return False
        self._backup_at = now + BACKUP_SECONDS
        self._thread.submit(self._daily)
        return True

    def purge(self) -> None:
        if not self._stopping.is_set():
            self._thread.submit(self._purge)

    async def stop(self) -> None:
        self._stopping.set()
        await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)

    def _ask_to_restore(self, session: Session, request: requests.Restore) -> None:
        """No table is disturbed for a backup that cannot be restored."""

        def inspected(answer: Answer) -> None:
            if answer.cancelled() or answer.result():
                self._restoring = None
                _send(session, answer)
            else:
                self._stop_engine()

        self._restoring = session, request
        self._submit(self._inspect, request).add_done_callback(inspected)

    def _submit[Asked: requests.HostRequest[Ok]](
        self, work: Callable[[Asked], Ok | None], request: Asked
    ) -> Answer:
        def attempt() -> Ok | Error | None:
            try:
                return work(request)
            except Stopped:
                return None
            except Exception as error:
                return Error.of(request.id, error if isinstance(error, Refusal) else failed(error))

        return asyncio.wrap_future(self._thread.submit(attempt))

    def _inspect(self, request: requests.Restore) -> None:
        backups.require_whole(backups.named(self._data, request.file))

    def _restore(self, request: requests.Restore) -> Overview:
        kept, lost = backups.put_in_place(self._data, backups.named(self._data, request.file))
        log.info("restored", file=request.file, kept=str(kept))
        folder.upgrade(self._data, log.info)
        with closing(Store(self._data)) as store:
            return replace(self._overview(store, request.id, kept), revocations_lost=lost)

    def _answer(self, request: requests.HostRequest[Ok]) -> Ok:
        if isinstance(request, requests.Quit):
            return Ok(request.id)
        with closing(Store(self._data)) as store:
            return self._carry_out(store, request)

    def _carry_out(self, store: Store, request: requests.HostRequest[Ok]) -> Ok:
        data, made = self._data, None
        match request:
            case requests.OpenTable():
                code = store.issue(request.table, single_use=True)
                store.commit()
                return Pairing(request.id, code)
            case requests.OpenDemo():
                return Demo(request.id, *demo.codes(store))
            case requests.InstallModule():
                setup.install_module(data, request.folder)
            case requests.RenameTable():
                hosting.rename(store, request.table, request.name)
            case requests.DeleteTable():
                made = hosting.delete(store, data, request.table, self._stopping)
            case requests.BackUp():
                made = backups.make(data, backups.named_by_time(data), self._stopping)
        return self._overview(store, request.id, made)

    def _overview(self, store: Store, request_id: str, made: Path | None) -> Overview:
        files = [(path.name, path.stat()) for path in backups.listed(self._data)]
        return Overview(
            request_id,
            hosting.summaries(store),
            str(self._data.absolute()),
            [Backup(name, int(stat.st_mtime * 1000), stat.st_size) for name, stat in files],
            setup.progress(store, self._data),
            made.name if made else "",
            self._trouble,
        )

    def _daily(self) -> None:
        self._trouble = ""
        try:
            log.info("backed up", file=str(backups.make_daily(self._data, self._stopping)))
        except Stopped:
            pass
        except Exception as error:
            self._trouble = _words(error)
            log.error("could not make the daily backup", cause=self._trouble)

    def _purge(self) -> None:
        try:
            with closing(Store(self._data)) as store:
                hosting.purge(store, self._stopping)
        except Exception as error:
            log.error("could not finish emptying a deleted table", cause=_words(error))


def _send(session: Session, answer: Answer) -> None:
    if session.open and not answer.cancelled() and (frame := answer.result()):
        session.write(framed(encode(frame)))


def _words(error: Exception) -> str:
    cause = failures.cause(error)
    return f"The bridge could not save it, because {cause}." if cause else str(error)
