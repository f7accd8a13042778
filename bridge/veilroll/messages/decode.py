"""From a frame's bytes to a request, or to the error that answers it."""

import operator
from functools import reduce
from typing import Any

import msgspec

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import PROTOCOL
from veilroll.messages.frames import Error, Ok
from veilroll.messages.requests import REQUESTS, Hello, Request
from veilroll.rules import reading

_strict = msgspec.json.Decoder(reduce(operator.or_, REQUESTS.values()))


class _Envelope(msgspec.Struct):
    id: str | None = None


def request(frame: bytes) -> Request[Ok] | Error:
    try:
        decoded: Request[Ok] = _strict.decode(frame)
    except ValueError, RecursionError:
        return _second_look(frame)
    return decoded


def hello(frame: bytes) -> Hello:
    fields = _json_object(frame)
    if fields.get("type") != "hello":
        raise Refusal("protocol", "The first frame must be a `hello`.", "type")
    # Checked first: another protocol's hello may have fields that this one lacks.
    if reading.convert(fields.get("protocol"), int, "protocol") != PROTOCOL:
        message = f"This bridge speaks `protocol` {PROTOCOL}. Update the older of the two sides."
        raise Refusal("protocol", message, "protocol")
    return reading.convert(fields, Hello)


def request_id(frame: bytes) -> str | None:
    """As cheaply as it can be had, for refusing a frame unread."""
    try:
        found = msgspec.json.decode(frame, type=_Envelope).id
    except ValueError, RecursionError:
        return None
    return found and found[: limits.NAME_LENGTH]


def too_deep() -> Refusal:
    return Refusal("malformed", "The frame is nested too deeply.")


def _json_object(frame: bytes) -> dict[str, Any]:
    try:
        return msgspec.json.decode(frame.decode("utf-8-sig"), type=dict[str, Any])
    except ValueError as error:
        raise Refusal("malformed", f"A frame must be one JSON object. {error}.") from None
    except RecursionError:
        raise too_deep() from None


def _second_look(frame: bytes) -> Request[Ok] | Error:
    given_id = None
    try:
        fields = _json_object(frame)
        if isinstance(fields.get("id"), str):
            given_id = fields["id"][: limits.NAME_LENGTH]
        if fields.get("type") == "hello":
            raise Refusal("protocol", "This connection has already sent its `hello`.", "type")
        kind = reading.choose(fields.get("type"), tuple(REQUESTS), "type", exactly=True)
        if given_id is None:
            raise Refusal("invalid", "A request needs an `id`, which is a string.", "id")
        return reading.convert(fields, REQUESTS[kind])
    except Refusal as refusal:
        return Error.of(given_id, refusal)
    except RecursionError:
        return Error.of(given_id, too_deep())
