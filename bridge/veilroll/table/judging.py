"""Judging a post: a check takes its dice, and each of its rolls serves once."""

import re

from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Post
from veilroll.rules.fields import Values
from veilroll.rules.mechanics import Bands
from veilroll.rules.posted_dice import PlainRoll, PostedDice, plain_rolls
from veilroll.rules.tries import Try
from veilroll.table.record import Record
from veilroll.table.transaction import Transaction
from veilroll.text import canonical, title


class Judging:
    """One call's use of one post."""

    def __init__(
        self, tx: Transaction, request: requests.Calling[frames.Ok], first: Record
    ) -> None:
        for field in ("ask", "dice", "outcome"):
            if getattr(request, field) not in (None, False):
                message = f"A post's own dice are used, so leave out `{field}`."
                raise Refusal("invalid", message, field)
        self._post = _find(tx, request.post_id or "")
        mechanic = first.trial.mechanic
        open_ended = isinstance(mechanic, Bands) and mechanic.open_ended
        self.dice = PostedDice(_unjudged(self._post), open_ended=open_ended)

    def note(self, record: Record) -> None:
        """After each check has taken its dice."""
        if not (places := self.dice.taken()):
            raise Refusal("refused", "That check has no use for the post's dice.", "post_id")
        record.post_id, judged = self._post.id, self._post.judged
        more = {place: [*judged.get(place, ()), record.id] for place in places}
        self._post = replace(self._post, judged=judged | more)

    def finish(self, tx: Transaction) -> None:
        _keep(tx, self._post)


def take_back(tx: Transaction, record: Record) -> None:
    if isinstance(post := tx.find(record.post_id), Post):
        left = {place: [id for id in ids if id != record.id] for place, ids in post.judged.items()}
        _keep(tx, replace(post, judged=left))


def read(tx: Transaction, request: requests.ReadPost) -> frames.PostReading:
    table, post = tx.table, _find(tx, request.post_id)
    if not (rolls := _unjudged(post)):
        raise Refusal("refused", "That post has no roll left to judge.", "post_id")
    owned = list(table.owned_by(post.user)) if post.role == "player" else []
    speakers = [one for one in owned if one.id == post.character_id or len(owned) == 1]
    stated = next(filter(None, (game.reads_post(rolls) for game in table.rulebook.playing)), None)
    tries = table.rulebook.tries(speakers[0].sheet) if speakers else []
    named = _named(tries, f"{rolls[0].lead} {rolls[0].roll.text}") or _named(tries, _prose(post))
    if stated and named and named["kind"] == stated["kind"]:
        stated = named | stated
    characters, left = [one.id for one in speakers], [one.roll for one in rolls]
    return frames.PostReading(request.id, characters, left, stated or named)


def _named(tries: list[Try], text: str) -> Values | None:
    """The try that the words name most fully, such as "bend bars" or "save vs poison"."""
    words = _words(text)
    found = [
        (len(name) + len(_words(one.title) & words) / 10, one.terms(value))
        for one in tries
        for value in one.values or [""]
        if (name := _words(one.labels.get(value) or title(value) or one.title)) and name <= words
    ]
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", canonical(text)))


def _prose(post: Post) -> str:
    return " ".join(part for part in post.parts if isinstance(part, str))


def _unjudged(post: Post) -> list[PlainRoll]:
    return list(plain_rolls(post.parts, {place for place, ids in post.judged.items() if ids}))


def _find(tx: Transaction, post_id: str) -> Post:
    if not isinstance(post := tx.find(post_id), Post):
        raise Refusal("not_found", "There is no such post (`post_id`).", "post_id")
    return post


def _keep(tx: Transaction, post: Post) -> None:
    tx.record(post, new=False)
    tx.tell("gms", frames.PostPush(post))
