"""Actors in each system's own shape."""

from tests.support.kinds import ATTRIBUTES


def scores(strength, **flags):
    listed = {name: {"value": 10, **dict.fromkeys(flags, False)} for name in ATTRIBUTES}
    return listed | {"str": {"value": strength, **flags}}


def crusader(name, owner, strength):
    system = {
        "abilities": scores(strength, ccprimary=True),
        "level": {"value": "5"},
        "class": {"value": "Fighter"},
        "hitPoints": {"value": 20, "max": 20},
        "armorClass": {"value": 15},
        "attackBonus": {"value": 3},
        "hdSize": {"value": "1d10"},
    }
    return {"name": name, "owners": [owner], "system": system}


def crusade():
    ogre = {
        "hitDice": {"number": 4, "size": "d8"},
        "msaves": {"value": "P"},
        "hitPoints": {"value": 22, "max": 22},
        "armorClass": {"value": 14},
    }
    actors = {
        "fighter": crusader("Fighter", "one", 16),
        "knight": crusader("Knight", "two", 13),
        "ogre": {"name": "Ogre", "system": ogre},
        "spy": {"name": "Assassin in disguise", "tokenName": "Merchant", "system": ogre},
    }
    tokens = {
        "fighter": {"name": "Fighter", "actor": "fighter"},
        "knight": {"name": "Knight", "actor": "knight"},
        "spy": {"name": "Merchant", "actor": "spy"},
        "chief": {"name": "Ogre chief", "actor": "ogre", "system": {"hitDice": {"number": 7}}},
    }
    return {"system": "castles-and-crusades", "actors": actors, "tokens": tokens}
