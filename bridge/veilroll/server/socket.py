"""One TCP connection, driven through the Sans-I/O layer of `websockets`.

Its asyncio layer costs two tasks a connection, a write a frame and a framing for each recipient,
and a check has many recipients.
"""

import asyncio
import logging
import re
from contextlib import suppress
from functools import lru_cache
from typing import cast

from websockets.exceptions import InvalidMessage
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from veilroll import limits
from veilroll.server import web

# The library would log a traceback for every port scan and, when debugging, every frame.
_silent = logging.Logger("veilroll.websockets", logging.CRITICAL)  # noqa: LOG001
_read_buffer = memoryview(bytearray(8 * 1024))
_CLOSING_SECONDS = 2
_ADVENTURE = re.compile(rb'"type": ?"(?:import|preview)_adventure"')


def framed(text: bytes) -> bytes:
    """A server's frames are unmasked, so with compression off one serves every recipient."""
    return _header(len(text)) + text


@lru_cache(maxsize=4096)
def _header(length: int) -> bytes:
    return Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)[: -length or None]


class Socket(asyncio.BufferedProtocol):
    """A subclass says when what arrives is parsed, and answers for the memory that it holds."""

    __slots__ = (
        "_backed_up",
        "_fragments",
        "_greeting",
        "_postponed",
        "_protocol",
        "_text",
        "_transport",
        "heard",
        "open",
    )

    _transport: asyncio.Transport

    def __init__(self) -> None:
        self._protocol = ServerProtocol(logger=_silent)
        self._greeting: int | None = 0
        """The bytes of the HTTP request so far; `None` once this is a WebSocket."""
        self._fragments: bytearray | None = None
        self._postponed = b""
        self._text = self._backed_up = self.open = False
        self.heard = True

    def data_arrived(self, data: bytes) -> None:
        """Must `parse` or `postpone` it."""
        raise NotImplementedError

    def message_received(self, message: bytes) -> None:
        raise NotImplementedError

    def held_changed(self, just_written: int = 0) -> None:
        raise NotImplementedError

    @property
    def held(self) -> int:
        """The bytes in memory that are not yet a whole message, or not yet sent."""
        if self._transport.is_closing():
            return 0
        unparsed = self._greeting or len(self._protocol.reader.buffer)
        incoming = unparsed + len(self._fragments or b"") + len(self._postponed)
        return incoming + self._transport.get_write_buffer_size()

    def write(self, data: bytes) -> None:
        """Never waits."""
        if not self._transport.is_closing():
            self._transport.write(data)
            if self._backed_up:
                self.held_changed(len(data))

    def take_adventures(self) -> None:
        """From now on a frame that holds an adventure may be larger than others."""
        self._protocol.max_message_size = limits.ADVENTURE_BYTES

    def pause_writing(self) -> None:
        self._backed_up = True

    def resume_writing(self) -> None:
        self._backed_up = False
        self.held_changed()

    def keep_alive(self) -> None:
        """Drop it if it has been silent since the last call."""
        if not (self.heard or self._postponed):
            self.abort()
        elif self.open:
            self._protocol.send_ping(b"")
            self._flush()
        self.heard = False

    def close(self, code: CloseCode, reason: str = "") -> None:
        if self.open:
            self._protocol.send_close(code, reason)
            self._flush()
        elif self._greeting is not None:
            self.abort()

    def abort(self) -> None:
        self.open = False
        self._transport.abort()
        self._postponed = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self._transport.set_write_buffer_limits(0)  # So that every unsent byte is noticed.

    def connection_lost(self, exc: Exception | None) -> None:
        self.open = False
        self._fragments, self._postponed = None, b""
        self._protocol.reader.discard()

    def get_buffer(self, sizehint: int) -> memoryview:
        return _read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.heard = True
        self.data_arrived(bytes(_read_buffer[:nbytes]))

    def postpone(self, data: bytes) -> None:
        """Read no more until `catch_up`, so that the sender has to wait."""
        self._postponed += data
        self._transport.pause_reading()
        self.held_changed()

    def catch_up(self) -> None:
        data, self._postponed = self._postponed, b""
        if not self._transport.is_closing():
            self._transport.resume_reading()
            self.parse(data)
            self.held_changed()

    def parse(self, data: bytes) -> None:
        protocol = self._protocol
        held = bool(self._greeting is not None or self._fragments or protocol.reader.buffer)
        protocol.receive_data(data)
        events = protocol.events_received()
        if self._greeting is None:
            self._flush()
        else:
            self._greet(len(data), events[0] if events else None)
        for event in events if self._greeting is None else ():
            if isinstance(event, Frame) and not self._assemble(event):
                break
        if held or self._fragments or protocol.reader.buffer:
            self.held_changed()

    def _assemble(self, frame: Frame) -> bool:
        """Return whether the frames after it still count."""
        if frame.opcode > Opcode.BINARY:
            return True  # Ping, pong and close: the library has dealt with them.
        if frame.opcode is not Opcode.CONT:
            self._text = frame.opcode is Opcode.TEXT
        if frame.fin and self._fragments is None:
            return self._complete(bytes(frame.data))
        self._fragments = self._fragments or bytearray()
        self._fragments += frame.data
        if frame.fin:
            message, self._fragments = bytes(self._fragments), None
            return self._complete(message)
        return True

    def _complete(self, message: bytes) -> bool:
        if len(message) > limits.FRAME_BYTES and not _ADVENTURE.search(message):
            reason = f"over the size limit of {limits.FRAME_BYTES} bytes"
            self._protocol.fail(CloseCode.MESSAGE_TOO_BIG, reason)
            self._flush()
            return False
        if self._text and not message.isascii():
            try:
                message.decode()
            except UnicodeDecodeError:
                self._protocol.fail(CloseCode.INVALID_DATA, "A text frame must be UTF-8.")
                self._flush()
                return False
        self.message_received(message)
        return True

    def _greet(self, length: int, event: object) -> None:
        protocol = self._protocol
        if not protocol.eof_sent:
            self._greeting = (self._greeting or 0) + length
            if isinstance(event, Request):
                protocol.send_response(web.respond(event) or protocol.accept(event))
        elif isinstance(protocol.handshake_exc, InvalidMessage):
            # The library would hang up without a word, as it does on any request with a body.
            protocol.handshake_exc = None
            self.write(web.unreadable().serialize())
        self._flush()
        if protocol.state is State.OPEN:
            # A new one, since the first would keep the request's headers for good.
            self._protocol = ServerProtocol(
                state=State.OPEN, max_size=limits.FRAME_BYTES, logger=_silent
            )
            self._greeting, self.open = None, True

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data:
                self.write(data)
            elif not self._transport.is_closing():
                with suppress(OSError):
                    self._transport.write_eof()
        if self.open and self._protocol.state is not State.OPEN:
            self.open = False
            asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self.abort)
