"""A table's present state, as one person may see it."""

from msgspec.structs import replace

from veilroll.messages.views import Derived, GmCharacter, OwnCharacter, Prepared, State, TableInfo
from veilroll.rules.catalogue import catalogue
from veilroll.rules.sheet import Sheet
from veilroll.table import disclosure, memory
from veilroll.table.state import Character, Table, Who


def state(table: Table, who: Who) -> State:
    views = [disclosure.check_view(table, who, waiting) for waiting in table.waiting.values()]
    waiting = [view for view in views if view]
    if who.role == "player":
        return State(
            characters=[own_character(table, character) for character in table.owned_by(who.user)],
            waiting=waiting,
            proposals=[mine for mine in table.proposals.values() if mine.user == who.user],
        )
    return State(
        characters=[gm_character(table, character) for character in table.characters.values()],
        waiting=waiting,
        proposals=list(table.proposals.values()),
        members=list(table.members.values()),
        prepared=[prepared(table, plan) for plan in table.prepared.values()],
        facts=[memory.describe(table, fact) for fact in table.facts.values()],
        notices=list(table.notices.values()),
        info=info(table),
        day=table.clock.day,
    )


def info(table: Table) -> TableInfo:
    book = table.rulebook
    return TableInfo(
        settings=book.setting_values(), catalogue=catalogue(book), undecided=table.undecided
    )


def prepared(table: Table, plan: Prepared) -> Prepared:
    return replace(plan, terms=table.rulebook.brief(plan.terms["kind"], plan.terms))


def derived(table: Table, sheet: Sheet) -> list[Derived]:
    return [Derived(label, value) for label, value in table.rulebook.derive(sheet).items()]


def own_character(table: Table, character: Character) -> OwnCharacter:
    modifiers, kinds = (
        [held for held in character.modifiers if not held.secret],
        table.rulebook.kinds,
    )
    return OwnCharacter(
        id=character.id,
        name=character.name,
        sheet=character.sheet,
        derived=derived(table, character.sheet),
        modifiers=modifiers,
        scopes={id: kinds[id].title for held in modifiers for id in held.kinds if id in kinds},
        primes=table.rulebook.primes(character.sheet),
        told=_told(table, character),
    )


def gm_character(table: Table, character: Character) -> GmCharacter:
    return GmCharacter(
        id=character.id,
        name=character.name,
        owners=character.owners,
        portrait=character.portrait,
        told=_told(table, character),
        entered=character.entered,
        synced=character.synced,
        modifiers=character.modifiers,
    )


def _told(table: Table, character: Character) -> list[Derived]:
    return [Derived(told.subject, told.text(table.clock.seconds)) for told in character.told]
