"""Characters: their sheets, owners and lasting modifiers."""

import msgspec
from msgspec.structs import asdict, replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Derived
from veilroll.rules import reading, stat_blocks
from veilroll.rules.patch import patched
from veilroll.rules.sheet import Sheet
from veilroll.table import memory, proposals, rolling, sheet_changes, snapshot, trails
from veilroll.table.state import Character, new_id
from veilroll.table.transaction import Only, Transaction
from veilroll.text import canonical


def put(tx: Transaction, request: requests.PutCharacter | requests.SyncActor) -> frames.Ok:
    given, known = request.character, tx.table.characters
    if given.id not in known and len(known) >= limits.CHARACTERS_A_TABLE:
        message = f"A table may have {limits.CHARACTERS_A_TABLE} characters. Delete some."
        raise Refusal("limit", message, "character")
    old = known.get(given.id) or Character(id=given.id, life=new_id(), name=given.name)
    owners = old.owners if given.owners is None else list(dict.fromkeys(given.owners))
    if isinstance(request, requests.SyncActor):
        base = known.get(request.base or "") if request.base != given.id else None
        character = replace(
            old,
            synced=given.sheet("character"),
            in_foundry=tx.from_foundry,
            unread=request.unread,
            base=request.base,
            inherited=_inheritable(base),
            offstage=request.offstage,
        )
        if old.synced and old.owners and sheet_changes.are_beyond_play(old.sheet, character.sheet):
            character = sheet_changes.edited(old, character, "actor")
    else:
        character = replace(old, entered=given.sheet("character"))
    portrait = old.portrait if given.portrait is None else given.portrait
    save(tx, replace(character, name=given.name, owners=owners, portrait=portrait))
    return frames.Ok(request.id)


def edit(tx: Transaction, request: requests.EditCharacter) -> frames.Ok:
    by_player = tx.who.role != "gm"
    old = _editable(tx, request) if by_player else tx.table.character(request.character)
    fields = patched(msgspec.to_builtins(old.entered), request.sheet)
    owning = dict.fromkeys(old.owners, True) | request.owners
    owners = [user for user, owns in owning.items() if owns]
    if len(owners) > limits.OWNERS:
        raise Refusal("limit", f"A character may have {limits.OWNERS} `owners`.", "owners")
    entered = reading.convert(fields, requests.GivenSheet, "sheet").sheet("sheet")
    new = replace(old, name=request.name or old.name, owners=owners, entered=entered)
    save(tx, sheet_changes.edited(old, new, "player") if by_player and new != old else new)
    return frames.Ok(request.id)


def _editable(tx: Transaction, request: requests.EditCharacter) -> Character:
    if not tx.table.rulebook.settings.players_edit:
        raise Refusal("forbidden", "At this table, only a GM may edit a sheet.", "type")
    character = tx.table.played(tx.who, request.character)
    if request.name or request.owners:
        field = "name" if request.name else "owners"
        raise Refusal("forbidden", f"Only a GM may change `{field}`.", field)
    if character.synced:
        raise Refusal("forbidden", "That sheet is Foundry's. Edit it there.", "character")
    if tx.table.size > limits.TABLE_BYTES:
        raise Refusal("limit", "This table is full. Ask your GM to make room.")
    return character


def delete(tx: Transaction, request: requests.DeleteCharacter) -> frames.Ok:
    table = tx.table
    character = table.character(request.character)
    waiting = [record for record in table.waiting.values() if record.character_id == character.id]
    for record in waiting[: limits.AT_A_TIME]:
        rolling.withdraw(tx, record)
    if len(waiting) > limits.AT_A_TIME:
        tx.unfinished = True
        return frames.Ok(request.id)
    memory.forget_character(tx, character.id)
    for key in [key for key in table.trails if key.startswith(f"{character.life}\n")]:
        trails.end(tx, key)
    proposals.close_disowned(tx, character.id, [])
    tx.keep("characters", character.id, None)
    _pass_on(tx, character.id)
    tx.tell("gms", frames.Removed("character", character.id))
    tx.restated += tuple(character.owners)
    return frames.Ok(request.id)


def read_stat_block(_: Transaction, request: requests.ReadStatBlock) -> frames.Monster:
    block = stat_blocks.read(request.text, ascending=request.ascending)
    return frames.Monster(request.id, **asdict(block))


def derived(tx: Transaction, request: requests.Derive) -> frames.Derivation:
    known = tx.table.characters.get(request.character or "")
    sheet = request.sheet.sheet("sheet")
    sheet = known.beneath.under(sheet) if known and known.beneath else sheet
    unentered = [Derived(*pair) for pair in tx.table.rulebook.unentered(sheet).items()]
    return frames.Derivation(request.id, snapshot.derived(tx.table, sheet) + unentered)


def put_modifier(tx: Transaction, request: requests.PutModifier) -> frames.Ok:
    character, given = tx.table.character(request.character), request.modifier
    rulebook = tx.table.rulebook
    kinds = rulebook.modified_kinds(given.kinds, "modifier.kinds")
    aimed_at = [rulebook.kinds[kind] for kind in kinds]
    reached = aimed_at or [kind for game in rulebook.playing if game.id for kind in game.kinds]
    if request.percent and any(kind.modifiable and not kind.in_percent for kind in reached):
        message = "A modifier in percent fits only percentile rolls. Pick those, or drop the %."
        raise Refusal("invalid", message, "modifier.value")
    others = [
        other for other in character.modifiers if canonical(other.name) != canonical(given.name)
    ]
    if not request.replace and (twins := [m for m in character.modifiers if m not in others]):
        message = f"{character.name} already has “{twins[0].name}” at {twins[0].value:+}."
        raise Refusal("refused", message, "modifier.name")
    if len(others) >= limits.MODIFIERS_A_CHARACTER:
        message = f"A character may have {limits.MODIFIERS_A_CHARACTER} lasting modifiers."
        raise Refusal("limit", message, "modifier")
    save(tx, replace(character, modifiers=[*others, replace(given, kinds=kinds, check_id=None)]))
    return frames.Ok(request.id)


def delete_modifier(tx: Transaction, request: requests.DeleteModifier) -> frames.Ok:
    character = tx.table.character(request.character)
    kept = [
        other for other in character.modifiers if canonical(other.name) != canonical(request.name)
    ]
    if kept == character.modifiers:
        raise Refusal("not_found", f"{character.name} has no modifier “{request.name}”.", "name")
    save(tx, replace(character, modifiers=kept))
    return frames.Ok(request.id)


def save(tx: Transaction, character: Character) -> None:
    """Keep it, and tell each person whose view of it has changed."""
    table = tx.table
    old = table.characters.get(character.id)
    if character == old:
        return
    tx.keep("characters", character.id, character)
    tx.tell("gms", frames.CharacterPush(snapshot.gm_character(table, character)))
    if character.synced and _inheritable(character) != _inheritable(old):
        _pass_on(tx, character.id)
    before, after = set(old.owners if old else ()), set(character.owners)
    if before != after:
        proposals.close_disowned(tx, character.id, character.owners)
    if old and (staying := before & after):
        view = snapshot.own_character(table, character)
        if view != snapshot.own_character(table, old):
            tx.tell(Only(staying), frames.CharacterPush(view))
    if old:
        tx.restated += tuple(before ^ after)
    elif after:
        tx.tell(Only(after), frames.CharacterPush(snapshot.own_character(table, character)))


def _inheritable(base: Character | None) -> Sheet | None:
    return base.entered if base and base.synced and base.entered != Sheet() else None


def _pass_on(tx: Transaction, base: str) -> None:
    """Give an actor's unlinked tokens what is now entered for it."""
    known = tx.table.characters
    inherited = _inheritable(known.get(base))
    for heir in [heir for heir in known.values() if heir.base == base != heir.id]:
        save(tx, replace(heir, inherited=inherited))
