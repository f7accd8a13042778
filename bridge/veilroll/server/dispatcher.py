"""Carrying out one frame against the tables and the store. It sends nothing."""

import time
from collections.abc import Sequence

import structlog
from msgspec import Struct

from veilroll import __version__, limits
from veilroll.dice.source import Dice
from veilroll.errors import Refusal
from veilroll.messages import decode
from veilroll.messages.frames import Error, Frame, Ok, StatePush, Welcome
from veilroll.messages.requests import Hello, HostRequest, Request, SignOut
from veilroll.messages.views import State
from veilroll.rules import commands
from veilroll.server.dismissal import REVOKED, Dismissal
from veilroll.server.session import Chore, Session, Work, encode
from veilroll.server.sign_in import Keys
from veilroll.server.workshop import Workshop
from veilroll.store import answers, failures, sizes
from veilroll.store.credentials import HOST_TABLE, digest
from veilroll.store.store import Store
from veilroll.table import members, notices, snapshot, steward
from veilroll.table.routes import ROUTES
from veilroll.table.state import Table, Who, new_id
from veilroll.table.transaction import Address, Only, Transaction

log = structlog.get_logger()


class Reply(Struct, gc=False):
    """A job that has been carried out, waiting for the commit."""

    session: Session
    work: Work
    answer: bytes = b""
    pushes: Sequence[tuple[Address, bytes]] = ()
    """Encoded at once, so that each request reuses the memory of the last."""
    pushed: int = 0
    """Their bytes."""
    wrote: bool = False
    restated: Sequence[str] = ()
    rest: Work | None = None
    """To be done before anything else of its user's."""
    dismissal: Dismissal | None = None
    turned_away: Refusal | None = None
    for_host: HostRequest[Ok] | None = None


def refused(session: Session, work: Work, refusal: Refusal) -> Reply:
    if session.seated and isinstance(work, bytes):
        return Reply(session, work, encode(Error.of(decode.request_id(work), refusal)))
    return Reply(session, work, turned_away=refusal)


def failed(error: Exception) -> Refusal:
    """Log it, and put it in words for whoever asked."""
    if cause := failures.cause(error):
        log.error("could not use the database", because=cause, detail=str(error))
        return Refusal(
            "storage", f"That did not happen: the bridge could not save it, because {cause}."
        )
    log.error("a request failed", exc_info=error)
    return Refusal("internal", "The bridge met a fault of its own. Its log has the details.")


class Dispatcher:
    """A `Reply` may rest on writes that are not committed. Its caller commits before sending."""

    def __init__(self, store: Store, dice: Dice, host_tokens: set[bytes]) -> None:
        self._store = store
        self._dice = dice
        self._keys = Keys(store.credentials, host_tokens)
        self.workshop = Workshop()
        self.tables: dict[int, Table] = {}
        """Loaded on demand. Dropping one is always safe, since the store has the truth."""

    def identify(self, frame: bytes) -> tuple[int, Who]:
        """Whose hello it is. Raises `Refusal` if it is no one's."""
        credential = self._keys.find(hello := decode.hello(frame))
        return credential.table, Who("player", hello.as_) if hello.as_ else credential.who

    def serve(self, session: Session, work: Work) -> Reply:
        """If it raises, the caller must `roll_back`, unless the store was locked."""
        try:
            if callable(work):
                session.account.lane.overruns.begin(None)
                work(tx := self._begin(session.table, session.who, foundry=False))
                return self._reply(session, work, b"", tx)
            if isinstance(work, Chore) or not session.seated:
                session.account.lane.overruns.begin((State, session.account.gm))
                if isinstance(work, Chore):
                    return self._restate(session, work)
                return self._welcome(session, work, decode.hello(work))
            request = decode.request(work)
            if isinstance(request, Error):
                return Reply(session, work, encode(request))
            return self._carry_out(session, work, request)
        except Refusal as refusal:
            self.workshop.forget(session)
            return refused(session, work, refusal)

    def roll_back(self, changed: set[int]) -> None:
        for number in (*changed, *self._store.set_aside.untold):
            self.tables.pop(number, None)
        self._store.rollback()

    def owed(self, number: int) -> list[Frame]:
        return steward.owed(self._table(number))

    def _table(self, number: int) -> Table:
        if (table := self.tables.get(number)) is None:
            table = self.tables[number] = self._store.load(number)
        return table

    def _begin(self, number: int, who: Who, *, foundry: bool) -> Transaction:
        at = time.time_ns() // 1_000_000
        return Transaction(self._table(number), who, self._dice, at, from_foundry=foundry)

    def _carry_out(self, session: Session, frame: bytes, request: Request[Ok]) -> Reply:
        route, store, who = ROUTES.get(type(request)), self._store, session.who
        if route is None or session.table == HOST_TABLE:
            return self._for_host(session, frame, request)
        if who.role != "gm" and not route.players:
            raise Refusal("forbidden", "Only a GM may do that.", "type")
        if route.reads and not session.open:
            self.workshop.forget(session)
            return Reply(session, frame)
        key = answers.key(session.table, who, request.id) if route.once else None
        if key and (answer := store.answers.get(key)):
            return Reply(session, frame, answer)
        session.account.lane.overruns.begin((route.handle, who.role))
        tx = self._begin(session.table, who, foundry=session.foundry)
        tx.signature = session.signature
        try:
            if route.long:
                ok = self.workshop.handle(session, frame, tx, route, request)
            else:
                ok = route.handle(tx, request)
            answer = encode(ok)
            # A player is never refused for size, which would tell them of what is hidden.
            store.write(session.table, tx, limited=who.role == "gm")
            dismissal = self._end_access(session, tx) if tx.revoked or tx.signed_out else None
        except (Refusal, RecursionError) as error:
            tx.roll_back()
            told = Error.of(request.id, error if isinstance(error, Refusal) else decode.too_deep())
            key, answer, dismissal = None, encode(told), None
        except Exception:
            tx.roll_back()
            raise
        if tx.unfinished:
            key, answer = None, b""
        if key:
            store.answers.add(key, answer)
        reply = self._reply(session, frame, answer, tx)
        if key or dismissal:
            reply.wrote, reply.dismissal = True, dismissal
        return reply

    def _reply(self, session: Session, work: Work, answer: bytes, tx: Transaction) -> Reply:
        if self._store.set_aside.untold:
            self._report_set_aside(session.table, tx)
        pushes, pushed = [], 0
        for address, push in tx.pushes:
            pushes.append((address, frame := encode(push)))
            pushed += len(frame)
        wrote = bool(tx.documents or tx.granted)
        rest = work if tx.unfinished else tx.sequel
        return Reply(session, work, answer, pushes, pushed, wrote, tx.restated, rest)

    def _restate(self, session: Session, chore: Chore) -> Reply:
        tx = self._begin(session.table, who := session.who, foundry=False)
        if snapshot.work_ahead(tx.table, who):
            return Reply(session, chore, rest=chore)
        tx.tell(Only([who.user]), StatePush(snapshot.state(tx.table, who)))
        return self._reply(session, chore, b"", tx)

    def _report_set_aside(self, number: int, tx: Transaction) -> None:
        """The store has written the notice already."""
        if notice := self._store.set_aside.untold.pop(number, None):
            log.warning("set aside what could not be read", table=tx.table.name)
            notices.post(tx, notice)

    def _end_access(self, session: Session, tx: Transaction) -> Dismissal:
        if session.relayed_by:
            raise Refusal("forbidden", "This connection uses a GM's token, not its own.", "type")
        if tx.signed_out:
            self._keys.end(session.token_hash)
        for who in tx.revoked:
            self._store.credentials.revoke(session.table, who, sparing=session.token_hash)
        return Dismissal(session, tx.revoked)

    def _for_host(self, session: Session, frame: bytes, request: Request[Ok]) -> Reply:
        if session.table != HOST_TABLE:
            raise Refusal("forbidden", "Only the bridge's host may do that.", "type")
        if isinstance(request, HostRequest):
            return Reply(session, frame, for_host=request)
        if not isinstance(request, SignOut):
            raise Refusal("forbidden", "The host sits at no table. Open one as its GM.", "type")
        self._keys.end(session.token_hash)
        return Reply(session, frame, encode(Ok(request.id)), dismissal=Dismissal(session, []))

    def _welcome_host(self, session: Session, frame: bytes, hello: Hello) -> Reply:
        credential, token = self._keys.find(hello), None
        if not hello.token:
            self._store.credentials.spend(credential)
            token = self._keys.new_host_token()
        session.who, session.foundry, session.relayed_by = credential.who, False, None
        session.token_hash = digest(token) if token else credential.hash
        state = State(characters=[], waiting=[], proposals=[])
        welcome = Welcome("host", "host", __version__, commands.PATTERN, state, None, token)
        return Reply(session, frame, encode(welcome), wrote=bool(token))

    def _welcome(self, session: Session, frame: bytes, hello: Hello) -> Reply:
        if hello.host:
            return self._welcome_host(session, frame, hello)
        credential = self._keys.find(hello)
        who = Who("player", hello.as_) if hello.as_ else credential.who
        foundry = hello.foundry and who.role == "gm"
        tx = self._begin(credential.table, who, foundry=foundry)
        known = tx.table.members.get(who.key)
        if hello.as_ and known and known.revoked:
            raise Refusal("unauthorized", REVOKED, "as")
        if hello.as_ and not known and tx.table.size > limits.TABLE_BYTES:
            raise sizes.full()
        if snapshot.work_ahead(tx.table, who):
            return Reply(session, frame, rest=frame)
        try:
            members.enrol(tx, who, hello.name if hello.as_ else None)
            self._report_set_aside(credential.table, tx)
            if foundry and not tx.table.in_foundry:
                tx.keep("in_foundry", "", True)
            if foundry and not tx.table.badge:
                tx.keep("badge", "", new_id())
            if not hello.token:
                self._store.credentials.spend(credential)
            if hello.exchange or not hello.token:
                tx.granted = members.new_grant(who)
            self._store.write(credential.table, tx)
        except Exception:
            tx.roll_back()
            raise

        token = tx.granted.secret if tx.granted else None
        session.who, session.foundry = who, foundry
        session.signature = hello.name if who.role == "gm" else None
        session.token_hash = digest(token) if token else credential.hash
        session.relayed_by = credential.who if hello.as_ else None
        state, table = snapshot.state(tx.table, who), tx.table.name if who.role == "gm" else None
        welcome = Welcome(who.role, who.user, __version__, commands.PATTERN, state, table, token)
        return self._reply(session, frame, encode(welcome), tx)
