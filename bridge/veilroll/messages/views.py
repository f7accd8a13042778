"""What people are shown. Each level of the ladder is a type with no field for what lies above."""

from typing import Literal

from msgspec import Struct

from veilroll.rules.adjustment import Adjustment
from veilroll.rules.catalogue import Catalogue
from veilroll.rules.consequences import Consequence, Search, Then
from veilroll.rules.diebot import PostRoll
from veilroll.rules.fields import Audience, Disclosure, FactValues, SettingValues, TermValues
from veilroll.rules.forms import Field
from veilroll.rules.mechanics import Line, RowScore
from veilroll.rules.outcomes import Tone
from veilroll.rules.sheet import LastingModifier, Sheet
from veilroll.rules.tries import Try

Role = Literal["gm", "player"]
Status = Literal["waiting", "rolled", "cancelled", "void"]


class View(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class BlindCheck(View, frozen=True, kw_only=True, tag_field="view", tag="blind"):
    """Also what a player gets of a check at any level until it is rolled."""

    id: str
    group_id: str
    at: int
    name: str
    label: str
    status: Status
    private: bool = False
    """Only the character's owners get it."""
    can_roll: bool = False
    portrait: str = ""
    prime: bool | None = None
    """From the `total` level up. While the check waits, for the character's owners alone."""


class NarrativeCheck(BlindCheck, frozen=True, kw_only=True, tag="narrative"):
    narration: str


class TotalCheck(NarrativeCheck, frozen=True, kw_only=True, tag="total"):
    dice: list[int] = []
    sides: int | None = None
    by_hand: bool = False
    from_post: bool = False
    """Its dice are those of a post."""
    total: int | None = None
    row: list[RowScore] = []
    start: int | None = None
    can_pick: bool = False


class OpenCheck(TotalCheck, frozen=True, kw_only=True, tag="open"):
    outcome: str
    outcome_label: str = ""
    """If it is not the id, spelled out."""
    target: int | None = None
    damage: int | None = None
    working: list[Line] = []


PlayerCheck = BlindCheck | NarrativeCheck | TotalCheck | OpenCheck


class Followed(Struct, kw_only=True, omit_defaults=True):
    """What came of a check's consequences, beside its `damage`."""

    whisper: str = ""
    modifiers: list[LastingModifier] = []
    replaced: list[LastingModifier] = []
    """Those of the same names that the character had before."""
    checks: list[str] = []
    """The ids of those that it fired."""
    offer: str = ""
    """A prepared check that waits for the GM's `fire`."""


class Opponent(Struct, frozen=True):
    character_id: str
    name: str


class FactChange(View, frozen=True, kw_only=True):
    key: str
    before: FactValues | None = None
    after: FactValues | None = None


class Check(Struct, kw_only=True, omit_defaults=True, tag_field="view", tag="gm"):
    """All there is to show of a check, which only a GM is sent."""

    id: str
    group_id: str
    at: int
    character_id: str
    name: str
    label: str
    status: Status
    disclosure: Disclosure
    audience: Audience
    terms: TermValues
    portrait: str = ""
    about: str = ""
    """What its terms or its proposal name, such as a save's category or the opponent."""
    note: str = ""
    written: dict[str, str] = {}
    """The call's own `label` and narration, as the GM wrote them."""
    remarks: list[str] = []
    sheet_changes: list[str] = []
    """What differs from the sheet that the character's last check used."""
    unread: list[str] = []
    """What could not be read of the character's actor."""
    prime: bool | None = None
    opponent: Opponent | None = None
    weapon: str = ""
    dice_fixed: bool = False
    """It waits, but its dice were rolled at the call, so `roll` takes no `dice` or `outcome`."""

    outcome: str | None = None
    outcome_label: str = ""
    tone: Tone | None = None
    """Of the outcome, only if the catalogue no longer gives it."""
    narration: str = ""
    dice: list[int] = []
    sides: int | None = None
    by_hand: bool = False
    from_post: bool = False
    decided: bool = False
    total: int | None = None
    target: int | None = None
    damage: int | None = None
    working: list[Line] = []
    own_dice: int = 0
    own_total: int | None = None
    row: list[RowScore] = []
    start: int | None = None

    question: str | None = None
    if_confirmed: str = ""
    """The narration that takes over if the answer to `question` is yes. Rewording drops it."""
    follow_up: TermValues | None = None
    hit_points_left: int | None = None
    """What the damage left its taker with, once it has been applied."""
    fallen: TermValues | None = None
    """A check to offer for its taker, who has no hit points left."""
    adjustment: Adjustment | None = None
    reversal: Adjustment | None = None
    """What undoes the adjustment; set only while that is applied."""
    pending: bool = False
    """Foundry has still to make the adjustment, or its reversal."""
    changes: list[FactChange] = []
    search: Search | None = None
    then: Then = {}
    followed: Followed | None = None
    held: Consequence | None = None
    """What would follow, which waits for the GM's `follow`."""


class Post(View, frozen=True, kw_only=True, tag_field="view", tag="post"):
    id: str
    at: int
    user: str
    role: Role
    name: str
    audience: Literal["table", "gm"]
    parts: list[str | PostRoll]
    private: bool = False
    """It is from a GM to chosen players. Its `audience` is then `gm`."""
    to: list[str] = []
    """Those users. Only a GM is sent this, or the next two."""
    character_id: str = ""
    judged: dict[int, list[str]] = {}
    """By a roll's place in `parts`, the checks in force that have taken its dice."""
    character: str = ""
    """The name of the player's own character who speaks."""
    portrait: str = ""


class Derived(Struct, frozen=True):
    label: str
    value: str


class OwnCharacter(View, frozen=True, kw_only=True, tag_field="view", tag="own"):
    id: str
    name: str
    sheet: Sheet
    derived: list[Derived]
    modifiers: list[LastingModifier]
    scopes: dict[str, str] = {}
    """The titles of the kinds that those modifiers name."""
    primes: dict[str, bool] = {}
    """By an attribute's title, if the table's game has primes."""
    told: list[Derived] = []
    """What a GM has told the owners of the table's memory, such as an attunement."""
    offstage: bool = False
    tries: list[Try] = []
    """What `propose` takes as `terms`."""
    form: list[Field] = []
    """Set while the player may edit the sheet."""


class GmCharacter(View, frozen=True, kw_only=True, tag_field="view", tag="gm"):
    id: str
    name: str
    owners: list[str]
    entered: Sheet
    portrait: str = ""
    told: list[Derived] = []
    synced: Sheet | None = None
    """The actor's numbers, and any entered for its `base`. `entered` is laid over them."""
    unread: list[str] = []
    offstage: bool = False
    modifiers: list[LastingModifier] = []


class Member(View, frozen=True, kw_only=True):
    id: str
    user: str
    role: Role
    name: str
    revoked: bool = False


class Prepared(View, frozen=True, kw_only=True):
    id: str
    name: str
    terms: TermValues
    label: str = ""
    note: str = ""
    narration: dict[str, str] = {}
    disclosure: Disclosure | None = None
    audience: Audience = "table"
    ask: bool = False
    outcome: str | None = None
    search: Search | None = None
    then: Then = {}
    folder: str = ""
    every: int | None = None
    order: int = 0
    """Its place in its folder, from 1. Those at 0 come last, by name."""
    used: bool = False


class RollTableText(View, frozen=True, kw_only=True):
    id: str
    name: str
    text: str


class TimerLeft(View, frozen=True, kw_only=True):
    id: str
    name: str
    turns: int
    left: int


class Exploration(View, frozen=True, kw_only=True):
    """Where and when the party is."""

    turn: int = 0
    """Of game time since day 0."""
    played: int = 0
    """The last turn that has fired, if the clock has been wound back from it."""
    last_move: int = 0
    """The turns that `take_back_turns` would take back."""
    folder: str = ""
    apart: dict[str, str] = {}
    """The folders of those who are not with the rest, by character."""
    timers: list[TimerLeft] = []
    self_serve: bool = False
    """Players' searches are rolled at once."""


class Searching(View, frozen=True, kw_only=True):
    """Where a player's search was made, and what `allow` would roll it against."""

    folder: str
    terms: TermValues
    prepared_id: str | None = None
    edited: bool = False
    """It would have been rolled at once, had the sheet not been edited."""


class Proposal(View, frozen=True, kw_only=True):
    id: str
    at: int
    user: str
    character_id: str
    name: str
    text: str
    reply: str | None = None
    """Set when the GM declined it."""
    terms: TermValues | None = None
    label: str = ""
    """Of those terms."""
    search: Searching | None = None
    """For GMs alone. Set if it is a search, and the party was somewhere."""


class Remembered(View, frozen=True, kw_only=True):
    id: str
    fact: FactValues
    text: str
    due: TermValues | None = None
    """The check that is now due for the fact's character."""
    for_owners: Derived | None = None
    """What `tell_fact` would put on the character's sheet, if it can be told."""


class Notice(View, frozen=True, kw_only=True):
    """Something that went wrong out of sight. It stays until a GM dismisses it."""

    id: str
    text: str


class TableInfo(View, frozen=True, kw_only=True):
    settings: SettingValues
    catalogue: Catalogue
    undecided: bool = False
    """No GM has yet said which game the table plays."""


class State(View, frozen=True, kw_only=True):
    """All but history. A player gets the first three lists, and only their own share."""

    characters: list[OwnCharacter | GmCharacter]
    waiting: list[PlayerCheck | Check]
    proposals: list[Proposal]
    members: list[Member] = []
    prepared: list[Prepared] = []
    facts: list[Remembered] = []
    notices: list[Notice] = []
    info: TableInfo | None = None
    day: int | None = None
    roll_tables: list[RollTableText] = []
    exploration: Exploration | None = None
    """From when the table first enters a folder, passes a turn or starts a timer."""
