"""A connection, with who is on it, and what it can have waiting for the engine."""

from enum import Enum

import msgspec
from websockets.frames import CloseCode

from veilroll.errors import Refusal
from veilroll.messages.frames import Error
from veilroll.server.accounts import Account
from veilroll.server.socket import Socket, framed
from veilroll.table.state import Who
from veilroll.table.transaction import Sequel

encode = msgspec.json.Encoder().encode

NO_TABLE = 0
"""Where a connection is until its hello has been read."""


class Chore(Enum):
    READ = "Parse what was postponed."
    RESTATE = "Send this connection's player their whole state."


Work = bytes | Chore | Sequel
Job = tuple["Session", Work]


class Session(Socket):
    """`who`, and the fields declared with it, may be read only once it is `seated`."""

    __slots__ = (
        "account",
        "early",
        "ended",
        "foundry",
        "relayed_by",
        "seated",
        "signature",
        "table",
        "token_hash",
        "who",
    )

    who: Who
    foundry: bool
    """A GM's browser in Foundry, which may become the steward."""
    signature: str | None
    token_hash: bytes
    relayed_by: Who | None

    def __init__(self, strangers: Account[Job]) -> None:
        super().__init__()
        self.table = NO_TABLE
        self.account = strangers
        """Who pays for it. That is its user from when the hello has been read."""
        self.early: list[bytes] | None = None
        """Between the hello and the welcome, the requests that did not wait for it."""
        self.seated = self.ended = False

    def refuse(self, request_id: str | None, refusal: Refusal) -> None:
        if self.open:
            self.write(framed(encode(Error.of(request_id, refusal))))

    def end(self, refusal: Refusal) -> None:
        """Say why, then close. Nothing more of this session's is carried out."""
        self.refuse(None, refusal)
        self.ended = True
        self.close(CloseCode.POLICY_VIOLATION, refusal.code)
