"""The bridge's log. Writing it can neither fail nor wait, whatever becomes of standard error."""

import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import structlog

_MOST_WAITING = 1000
_LAST_WORDS_SECONDS = 0.3


class _Writer:
    """A thread does the writing. Lines that standard error will not take are lost."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(_MOST_WAITING)
        self._thread = threading.Thread(target=self._write, name="veilroll-log", daemon=True)
        self._thread.start()

    def add(self, line: str | None) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(line)

    info = warning = error = exception = add

    def finish(self) -> None:
        self.add(None)
        self._thread.join(_LAST_WORDS_SECONDS)

    def _write(self) -> None:
        # With standard error closed at the start, its number may since have gone to another file.
        while sys.stderr and (line := self._lines.get()) is not None:
            # Not `sys.stderr`: Python would wait for its lock, and retry its buffer, at exit.
            with suppress(OSError), open(2, "wb", buffering=0, closefd=False) as stream:
                stream.write(f"{line}\n".encode(errors="backslashreplace"))


@contextmanager
def logging(*, as_json: bool) -> Iterator[None]:
    terminal = structlog.dev.ConsoleRenderer(
        colors=bool(sys.stderr) and sys.stderr.isatty() and sys.platform != "win32",
        repr_native_str=True,  # A name cannot forge a line or steer the terminal.
        exception_formatter=structlog.dev.plain_traceback,  # The default shows local variables.
    )
    renderers: list[structlog.typing.Processor] = (
        [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
        if as_json
        else [terminal]
    )
    writer = _Writer()
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso" if as_json else "%H:%M:%S", utc=as_json),
            *renderers,
        ],
        logger_factory=lambda *_: writer,
        cache_logger_on_first_use=True,
    )
    try:
        yield
    finally:
        writer.finish()


def loop_fault(_loop: object, context: dict[str, object]) -> None:
    """In place of asyncio's own handler, which writes straight to standard error."""
    structlog.get_logger().error(context["message"], exc_info=context.get("exception"))
