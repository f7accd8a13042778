"""What the engine sees to between rounds, about once a second."""

from veilroll.errors import Refusal
from veilroll.server.accounts import Schedule
from veilroll.server.dispatcher import Dispatcher
from veilroll.server.host import Host
from veilroll.server.rooms import Rooms
from veilroll.server.session import Job
from veilroll.store.store import DELETED, Store


class Upkeep:
    def __init__(
        self,
        store: Store,
        dispatcher: Dispatcher,
        schedule: Schedule[Job],
        rooms: Rooms,
        host: Host,
    ) -> None:
        self._store = store
        self._loaded = dispatcher.tables
        self._schedule = schedule
        self._rooms = rooms
        self._host = host
        self._outside_changes: int | None = None
        self._deleted: set[int] = set()
        self.changed = False
        """Since the last backup was begun."""

    def review(self) -> None:
        for table in self._schedule.sweep():
            self._rooms.by_table.pop(table, None)
            self._loaded.pop(table, None)
        rooms = self._rooms.by_table.items()
        self._rooms.vacancies.update(table for table, room in rooms if room.needs_steward)
        if self.changed and self._host.back_up_if_due():
            self.changed = False
        if (changes := self._store.outside_changes) != self._outside_changes:
            self._follow_host()
            self._outside_changes = changes

    def _follow_host(self) -> None:
        """Tables are renamed and deleted through other connections to the database."""
        for number, name in self._store.tables.names().items():
            if table := self._loaded.get(number):
                table.name = name
        if deleted := set(self._store.tables.deleted()) - self._deleted:
            self._deleted |= deleted
            for number in deleted:
                self._loaded.pop(number, None)
                self._rooms.dismiss(number, lambda _: Refusal("unauthorized", DELETED))
            self._host.purge()
