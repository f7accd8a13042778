"""A table's present state, as one person may see it."""

from itertools import islice

from msgspec.structs import replace

from veilroll import limits
from veilroll.messages.views import (
    Derived,
    Exploration,
    GmCharacter,
    OwnCharacter,
    Prepared,
    Proposal,
    RollTableText,
    State,
    TableInfo,
    TimerLeft,
)
from veilroll.rules.catalogue import catalogue, players_form
from veilroll.rules.roll_tables import RollTable
from veilroll.rules.sheet import Sheet
from veilroll.table import disclosure, memory
from veilroll.table.state import Character, Table, Who


def state(table: Table, who: Who) -> State:
    views = [disclosure.check_view(table, who, waiting) for waiting in table.waiting.values()]
    waiting = [view for view in views if view]
    if who.role == "player":
        owned = iter(table.owned_by(who.user))
        playable = [own_character(table, one) for one in islice(owned, limits.SHEETS_WITH_TRIES)]
        return State(
            characters=[*playable, *(_own_sheet(table, character) for character in owned)],
            waiting=waiting,
            proposals=[own_proposal(p) for p in table.proposals.values() if p.user == who.user],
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
        roll_tables=[roll_table(key, held) for key, held in table.roll_tables.items()],
        exploration=exploration(table),
    )


def info(table: Table) -> TableInfo:
    book = table.rulebook
    return TableInfo(
        settings=book.setting_values(), catalogue=catalogue(book), undecided=table.undecided
    )


def prepared(table: Table, plan: Prepared) -> Prepared:
    return replace(plan, terms=table.rulebook.brief(plan.terms["kind"], plan.terms))


def roll_table(key: str, held: RollTable) -> RollTableText:
    return RollTableText(id=key, name=held.name, text=held.text)


def exploration(table: Table) -> Exploration | None:
    if (party := table.party) is None:
        return None
    turn, played = table.clock.turn, table.clock.last_played
    return Exploration(
        turn=turn,
        played=played if played > turn else 0,
        last_move=table.moves[-1].turns if table.moves else 0,
        folder=party.folder,
        apart={id: folder for id, folder in party.apart.items() if id in table.characters},
        timers=[
            TimerLeft(
                id=t.id, name=t.name, turns=t.turns, left=min(t.turns, max(0, t.until - played))
            )
            for t in party.timers
        ],
        self_serve=party.self_serve,
    )


def derived(table: Table, sheet: Sheet) -> list[Derived]:
    return [Derived(label, value) for label, value in table.rulebook.derive(sheet).items()]


def work_ahead(table: Table, who: Who) -> bool:
    """Do some of the slow part of their `state`, and return whether too much of it is left."""
    owned = table.owned_by(who.user) if who.role == "player" else ()
    slow = (character for character in owned if table.rulebook not in character.derived)
    for character in islice(slow, limits.AT_A_TIME):
        _worked_out(table, character)
    return any(slow)


def _worked_out(table: Table, character: Character) -> tuple[list[Derived], dict[str, bool]]:
    if (known := character.derived.get(book := table.rulebook)) is None:
        known = derived(table, character.sheet), book.primes(character.sheet)
        character.derived[book] = known
    return known


def own_character(table: Table, character: Character) -> OwnCharacter:
    book = table.rulebook
    form = players_form(book) if book.settings.players_edit and not character.synced else []
    return replace(_own_sheet(table, character), tries=book.tries(character.sheet), form=form)


def own_proposal(proposal: Proposal) -> Proposal:
    return replace(proposal, search=None)


def _own_sheet(table: Table, character: Character) -> OwnCharacter:
    known = [held for held in character.modifiers if not held.secret]
    modifiers = [replace(held, turns=None, check_id=None) for held in known]
    kinds, (worked_out, primes) = table.rulebook.kinds, _worked_out(table, character)
    return OwnCharacter(
        id=character.id,
        name=character.name,
        sheet=character.sheet,
        derived=worked_out,
        modifiers=modifiers,
        offstage=character.offstage,
        scopes={id: kinds[id].title for held in modifiers for id in held.kinds if id in kinds},
        primes=primes,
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
        synced=character.beneath,
        unread=character.still_unread(),
        offstage=character.offstage,
        modifiers=character.modifiers,
    )


def _told(table: Table, character: Character) -> list[Derived]:
    return [Derived(told.subject, told.text(table.clock.seconds)) for told in character.told]
