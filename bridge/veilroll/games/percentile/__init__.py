"""Percentile rolls: a DragonQuest and Rolemaster blend."""

from veilroll.games.percentile import attunement, facts, posts, roll_under, skills
from veilroll.games.rule import kinds_in, tries_in
from veilroll.rules.kind import Game

GAME = Game(
    id="percentile",
    title="Percentile",
    about="A blend of DragonQuest and Rolemaster.",
    kinds=kinds_in("percentile", roll_under, attunement, skills, in_percent=True),
    sheet=(
        "scores",
        "scores.ma",
        "defence",
        "protection",
        "saves",
        "chances",
        "skills",
        "spells",
        "weapons",
        "weapons.strike_chance",
    ),
    tries=tries_in(roll_under, skills),
    reads_post=posts.strike_in,
    settings=roll_under.Degrees,
    facts=facts.FACTS,
    actions={"begin_attunement": attunement.begin},
)
