"""Terms for every kind, drawn from three sources of chance.

`named` picks what a default label shows, `own` what changes the character's own total, and
`hidden` what only the `open` level shows.
"""

from tests.support.docs import blocks
from veilroll.games import GAMES
from veilroll.rules.packs import reader

HOUSE = blocks("rules/packs", "toml")[0]
ALL_GAMES = (*GAMES, reader.read(HOUSE).game)
KINDS = {kind.id: kind for game in ALL_GAMES for kind in game.kinds}
RULE_SETS = [game.id for game in ALL_GAMES if game.id]
ATTRIBUTES = ["str", "dex", "con", "int", "wis", "cha"]


async def turn_everything_on(gm):
    await gm.ok("put_pack", text=HOUSE)
    await gm.ok("put_roll_table", name="Halls", text="1-4 Dust\n5-6 Bats")
    await gm.ok("configure", settings={"rule_sets": RULE_SETS})


def pack_terms(named, own, hidden):
    def one_of(source, kind, term):
        (field,) = [field for field in KINDS[kind].fields if field.name == term]
        return {term: source.choice(field.choices).value}

    def d20(kind, lead):
        against = {"dc": hidden.randint(5, 25), **one_of(own, kind, "dice")}
        return against | (one_of(named, kind, lead) if lead else {})

    def secret(kind, *terms):
        return {name: value for term in terms for name, value in one_of(hidden, kind, term).items()}

    passive = {"dc": hidden.randint(5, 25), **one_of(named, "dnd5e.passive", "skill")}
    terms = {
        "old_school.save": secret("old_school.save", "save", "magic", "naturals"),
        "old_school.ability": one_of(named, "old_school.ability", "ability"),
        "old_school.ability_roll": one_of(named, "old_school.ability_roll", "ability"),
        "old_school.explore": one_of(named, "old_school.explore", "task"),
        "old_school.thief": one_of(named, "old_school.thief", "skill"),
        "old_school.reaction": secret("old_school.reaction", "speaker"),
        "old_school.morale": {},
        "dnd5e.check": d20("dnd5e.check", "ability"),
        "dnd5e.skill": d20("dnd5e.skill", "skill"),
        "dnd5e.save": d20("dnd5e.save", "ability"),
        "dnd5e.passive": passive | secret("dnd5e.passive", "edge"),
        "pf2e.perception": d20("pf2e.perception", None),
        "pf2e.skill": d20("pf2e.skill", "skill"),
        "pf2e.save": d20("pf2e.save", "save"),
        "house.steady": {
            "difficulty": hidden.randint(5, 12),
            **one_of(own, "house.steady", "dice"),
        },
    }
    return {kind: fields | {"modifier": hidden.randint(-3, 3)} for kind, fields in terms.items()}


def sample_terms(named, own, hidden, opponent="npc"):
    modifier = {"modifier": hidden.randint(-9, 9)}
    challenge = modifier | hidden.choice(
        [{"challenge_level": hidden.randint(-5, 15)}, {"opponent": opponent}]
    )
    contest = {"attribute": own.choice(ATTRIBUTES), "opponent": opponent, **modifier}
    harm = {"opponent": opponent, "damage": f"1d{hidden.choice([4, 8])}+1", **modifier}
    thing, npc = f"thing {hidden.random()}", hidden.choice(["innkeeper", "guard"])
    terms = {
        "attribute": {"attribute": named.choice(ATTRIBUTES), **challenge},
        "saving_throw": {"category": own.choice(["poison", "fear", "gaze"]), **challenge},
        "class_ability": {"ability": "hide", "allow_non_class": True, **challenge},
        "surprise": challenge,
        "search": challenge,
        "search_roll": {"chance": hidden.randint(0, 6), **modifier},
        "perception": modifier,
        "roll_table": {"name": "Halls", **modifier},
        "contest": contest | {"opponent_attribute": hidden.choice(ATTRIBUTES)},
        "endurance": contest | {"challenge_level": hidden.randint(-8, 2)},
        "characteristic_save": {"attribute": own.choice([None, *ATTRIBUTES]), **modifier},
        "surprise_roll": modifier,
        "attack": {"style": own.choice(["melee", "missile"]), **harm},
        "hit_points": {},
        "constitution_loss": {"points": hidden.randint(1, 12), "die": own.choice([None, 4])},
        "score_row": {},
        "percentile_save": {"save": hidden.choice(["magic", "luck"]), "degrees": True, **modifier},
        "cast": {"spell": "light", **modifier},
        "remember": modifier,
        "bend_bars": {"obstacle": thing, **modifier},
        "service": {"npc": npc, **modifier},
        "strike": harm,
        "attune": {"item": thing, "potion": hidden.randint(0, 20), **modifier},
        "skill": {"skill": "tracking", **modifier},
        "lore": {"skill": own.choice(["religious lore", "tracking"]), **modifier},
        "information": {"npc": npc, **modifier},
        "initiative": modifier,
        "judgement": {"chance": hidden.randint(0, 6), "out_of": own.choice([6, 100])},
    }
    terms |= pack_terms(named, own, hidden)
    return {kind: {"kind": kind, **fields} for kind, fields in terms.items()}


NUMBERS = {name: 3 + len(name) for game in ALL_GAMES for name in game.numbers}
"""Every number that a pack reads."""
