"""A table's own rule packs."""

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.rules.kind import Game
from veilroll.rules.packs import reader
from veilroll.rules.packs.samples import samples
from veilroll.rules.rulebook import Rulebook
from veilroll.table.configuring import new_rules
from veilroll.table.transaction import Transaction
from veilroll.text import slug


def preview(tx: Transaction, request: requests.PreviewPack | requests.PutPack) -> frames.PackSample:
    rulebook, pack = tx.table.rulebook, reader.read(request.text)
    id, kept = str(pack.game.id), {kind.id for kind in pack.game.kinds}
    old = rulebook.rule_sets.get(id)
    if old and not old.text:
        raise Refusal("invalid", f"`id`: “{id}” is taken by {old.title}. Choose another.", "text")
    if id not in rulebook.packs and len(rulebook.packs) >= limits.PACKS_A_TABLE:
        message = f"A table may have {limits.PACKS_A_TABLE} packs of its own. Delete one."
        raise Refusal("limit", message, "text")
    gone = [kind.title for kind in (old.kinds if old else ()) if kind.id not in kept]
    return frames.PackSample(request.id, id, pack.game.title, samples(pack), gone)


def put(tx: Transaction, request: requests.PutPack) -> frames.Made:
    id = preview(tx, request).pack
    with new_rules(tx):
        tx.keep("packs", id, request.text)
        _play(tx, id)
    return frames.Made(request.id, id)


def get(tx: Transaction, request: requests.GetPack) -> frames.PackText:
    return frames.PackText(request.id, _find(tx.table.rulebook, request.pack).text)


def delete(tx: Transaction, request: requests.DeletePack) -> frames.Ok:
    table, pack = tx.table, _find(tx.table.rulebook, request.pack)
    if pack.id is None or pack.id not in table.rulebook.packs:
        message = f"{pack.title} comes with Veilroll. It can be turned off, but not deleted."
        raise Refusal("refused", message, "pack")
    with new_rules(tx):
        tx.keep("packs", pack.id, None)
        _play(tx)
    return frames.Ok(request.id)


def _play(tx: Transaction, *also: str) -> None:
    """A table left with no game is asked for one again."""
    rulebook = tx.table.rulebook
    rule_sets = [*(() if tx.table.undecided else rulebook.settings.rule_sets), *also]
    settings = rulebook.setting_values() | {"rule_sets": rule_sets or None}
    tx.keep("settings", "", rulebook.checked(settings))
    tx.keep("undecided", "", not rule_sets)


def _find(rulebook: Rulebook, name: str) -> Game:
    if (pack := rulebook.rule_sets.get(slug(name))) is None or not pack.text:
        raise Refusal("not_found", f"This table has no pack “{name}”.", "pack")
    return pack
