"""Two games that differ only in secrets must look the same to every player."""

import pytest
from msgspec.structs import replace

from tests.support.kinds import KINDS
from tests.table.twin_games import Play
from veilroll import limits
from veilroll.errors import Refusal
from veilroll.games.attribute_checks.kinds import SavingThrow
from veilroll.messages.requests import REQUESTS
from veilroll.rules import consequences, formula_roll, mechanics, narration
from veilroll.table import (
    chains,
    disclosure,
    drafting,
    proposals,
    searching,
    sheet_changes,
    snapshot,
)


@pytest.fixture(autouse=True)
def no_rate_limit(monkeypatch):
    monkeypatch.setattr(limits, "GM_BURST", 10**6)
    monkeypatch.setattr(limits, "PLAYER_BURST", 10**6)


async def twins(bridge, wires, seed, rounds, last=False):
    async def play(side, **more):
        name = f"{seed}{side}"
        return await Play.run(bridge, wires, f"table{name}", seed, name, rounds=rounds, **more)

    return await play("a"), await play("b", last=last)


@pytest.mark.parametrize("seed", range(4))
async def test_players_cannot_tell_two_games_apart(bridge, wires, seed):
    first, second = await twins(bridge, wires, seed, rounds=12, last=True)
    for ours, theirs in zip(first.transcripts(), second.transcripts(), strict=True):
        assert ours
        for our_frame, their_frame in zip(ours, theirs, strict=True):
            assert our_frame == their_frame
    assert first.gm.frames != second.gm.frames
    assert {*REQUESTS, *KINDS} - second.succeeded == set(), "teach twin_games.py the new one"


def outcome_in_label(view):
    def leaky(check, owner):
        shown = view(check, owner=owner)
        return shown and replace(
            shown, label=f"{shown.label} {check.result and check.result.outcome}"
        )

    return leaky


def unconfirmed_outcome(view):
    return lambda check, owner: view(replace(check, question=None), owner=owner)


def push_for_hidden_change(_):
    return lambda check, before, owner: disclosure.player_view(check, owner=owner)


def telling_error(find):
    def leaky(tx, check_id, *status, **options):
        found = tx.table.archive.find(check_id)
        if tx.who.role == "player" and getattr(found, "disclosure", "") == "secret":
            raise Refusal("forbidden", f"Not check {found.label}.")
        return find(tx, check_id, *status, **options)

    return leaky


def telling_proposal(find):
    def leaky(tx, proposal_id):
        if proposal_id in tx.table.proposals and tx.who.user == "other":
            raise Refusal("forbidden", "That is not yours.")
        return find(tx, proposal_id)

    return leaky


def own_words_for_a_search(worded):
    return lambda outcomes, variants, *words: worded(outcomes, {}, *words)


def failure_in_its_own_words(searched):
    def leaky(outcomes, search, neutral):
        told = searched(outcomes, search, neutral=neutral)
        return [o.saying("No luck.") if search.finds and not o.succeeds else o for o in told]

    return leaky


def rooms_own_words_for_nothing(draft):
    return lambda tx, tried, plan, nothing="": draft(
        tx, tried, plan, plan.search.nothing if plan else ""
    )


def turns_on_sheet(own):
    def leaky(table, character):
        return replace(
            own(table, character), modifiers=[m for m in character.modifiers if not m.secret]
        )

    return leaky


def curse_on_sheet(own):
    return lambda table, character: replace(own(table, character), modifiers=character.modifiers)


def day_in_welcome(state):
    return lambda table, who: replace(state(table, who), day=table.clock.seconds)


@pytest.mark.parametrize(
    ("owner", "name", "plant"),
    [
        (disclosure, "player_view", outcome_in_label),
        (disclosure, "_changed_view", push_for_hidden_change),
        (disclosure, "find_check", telling_error),
        (snapshot, "own_character", curse_on_sheet),
        (snapshot, "state", day_in_welcome),
        (snapshot, "own_character", turns_on_sheet),
        (consequences, "searched", failure_in_its_own_words),
        (chains, "fires_by_itself", lambda _: lambda table, plan, cause: True),
        (mechanics, "added_openly", lambda _: mechanics.added),
        (narration, "_all_alike", lambda _: lambda texts, outcomes: False),
        (disclosure, "_shown_line", lambda shown: lambda line: shown(replace(line, cover=""))),
        (disclosure, "player_view", unconfirmed_outcome),
        (
            drafting,
            "_level",
            lambda _: lambda table, request, kind, character: request.disclosure or "blind",
        ),
        (formula_roll, "added_openly", lambda _: mechanics.added),
        (drafting, "worded", own_words_for_a_search),
        (drafting, "_knows_opponent", lambda _: lambda table, request, record: True),
        (snapshot, "own_proposal", lambda _: lambda proposal: proposal),
        (searching, "_draft", rooms_own_words_for_nothing),
        (sheet_changes, "since_last_check", lambda flag: lambda *a, seen: flag(*a, seen=True)),
        (disclosure, "players_post", lambda _: lambda post: replace(post, to=[])),
        (proposals, "find", telling_proposal),
        (SavingThrow, "label", lambda _: lambda terms: terms.category),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_planted_leak_is_caught(bridge, wires, monkeypatch, owner, name, plant):
    monkeypatch.setattr(owner, name, plant(getattr(owner, name)))
    for seed in range(12):
        first, second = await twins(bridge, wires, seed, rounds=4)
        if first.transcripts() != second.transcripts():
            return
    pytest.fail("the leak went unnoticed")
