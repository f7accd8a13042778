"""The connections of one table, and which of them each push goes to."""

from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages.frames import Card, Frame, Steward
from veilroll.server.session import Account, Session, encode, send
from veilroll.table.state import Who, new_id
from veilroll.table.turn import Address, Only

_MOST_CARDS_KEPT = 200


class Room:
    def __init__(self) -> None:
        self.accounts: dict[Who, Account] = {}
        self.gms: list[Session] = []
        self.players: list[Session] = []
        self._stewards: list[Session] = []
        """In order of arrival: the first is the steward."""
        self._cards: dict[str, Card] = {}
        self._in_foundry = False

    @property
    def idle(self) -> bool:
        return not (self.gms or self.players or self._cards)

    def join(self, session: Session, *, foundry: bool) -> None:
        gm = session.who.role == "gm"
        if session.who not in self.accounts:
            self.accounts[session.who] = Account(gm=gm)
        session.account = self.accounts[session.who]
        session.account.sessions.append(session)
        session.unread = limits.GM_UNREAD_BYTES if gm else limits.PLAYER_UNREAD_BYTES
        (self.gms if gm else self.players).append(session)
        if foundry and gm:
            self._in_foundry = True
            self._stewards.append(session)
            if len(self._stewards) == 1:
                self._appoint()

    def leave(self, session: Session) -> None:
        was_steward = self._stewards[:1] == [session]
        for group in (session.account.sessions, self.gms, self.players, self._stewards):
            if session in group:
                group.remove(session)
        if was_steward and self._stewards:
            self._appoint()

    def revoke(self, who: Who, sparing: bytes) -> None:
        """End the user's sessions, and any that their tokens relay."""
        theirs = self.accounts[who].sessions if who in self.accounts else []
        ended = {s for s in theirs if who.role == "player" or s.token_hash != sparing}
        if who.role == "gm":
            ended |= {s for s in self.players if s.relayed_by == who and s.token_hash != sparing}
        for session in ended:
            session.end(Refusal("unauthorized", "A GM has revoked your access to this table."))
            self.leave(session)

    def push(self, address: Address, frame: Frame) -> None:
        if address == "gms":
            sessions = self.gms
        elif address == "players":
            sessions = self.players
        elif address == "steward":
            if self._in_foundry and isinstance(frame, Card):
                self._offer(replace(frame, card_id=new_id()))
            return
        else:
            wanted = isinstance(address, Only)
            sessions = [s for s in self.players if (s.who.user in address.users) == wanted]
        if sessions:
            send(sessions, encode(frame))

    def card_posted(self, card_id: str) -> None:
        self._cards.pop(card_id, None)

    def _offer(self, card: Card) -> None:
        self._cards[card.card_id] = card
        if len(self._cards) > _MOST_CARDS_KEPT:
            del self._cards[next(iter(self._cards))]
        send(self._stewards[:1], encode(card))

    def _appoint(self) -> None:
        for frame in (Steward(), *self._cards.values()):
            send(self._stewards[:1], encode(frame))
