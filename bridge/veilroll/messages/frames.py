"""What the bridge sends: answers to requests, and pushes."""

from typing import Literal

from msgspec import Struct

from veilroll.errors import Code, Refusal
from veilroll.messages.views import (
    Check,
    Derived,
    Exploration,
    GmCharacter,
    Member,
    Notice,
    OwnCharacter,
    PlayerCheck,
    Post,
    Prepared,
    Proposal,
    Remembered,
    Role,
    RollTableText,
    State,
    TableInfo,
)
from veilroll.rules.adjustment import Adjustment
from veilroll.rules.diebot import PostRoll
from veilroll.rules.fields import TermValues
from veilroll.rules.packs.samples import KindSample
from veilroll.rules.printed_tables import RowOdds
from veilroll.rules.sheet import Sheet


class Frame(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class Welcome(Frame, frozen=True, tag="welcome"):
    role: Role | Literal["host"]
    user: str
    version: str
    command_pattern: str
    state: State
    table: str | None = None
    """For a GM only, since its name may give something away."""
    token: str | None = None
    """Given once, in trade for a pairing code or on `exchange`."""


class Error(Frame, frozen=True, tag="error"):
    id: str | None
    code: Code
    message: str
    field: str | None = None
    span: tuple[int, int] | None = None
    """The code points of `field` that are at fault."""
    unable: list[str] = []
    """The characters of a call who cannot try, if the others can."""

    @classmethod
    def of(cls, request_id: str | None, refusal: Refusal) -> Error:
        details = refusal.field, refusal.span, refusal.unable
        return cls(request_id, refusal.code, refusal.message, *details)

    def refusal(self) -> Refusal:
        return Refusal(self.code, self.message, self.field, self.span, self.unable)


class Ok(Frame, frozen=True, tag="ok"):
    id: str


class Invited(Ok, frozen=True, tag="ok"):
    token: str


class Pairing(Ok, frozen=True, tag="ok"):
    code: str


class Called(Ok, frozen=True, tag="ok"):
    checks: list[str]


class Made(Ok, frozen=True, tag="ok"):
    made_id: str


class Chances(Ok, frozen=True, tag="ok"):
    odds: dict[str, dict[str, float]]


class Previewed(Chances, frozen=True, tag="ok"):
    disclosures: dict[str, str]
    """The level that each character's check would have."""
    views: dict[str, PlayerCheck]
    """By outcome, what an owner would get of the first check that is not secret."""
    narration: dict[str, str]
    """By outcome, the first character's words, whether or not players get them."""
    then: dict[str, list[str]] = {}
    """By outcome, what would follow for the first character, in words for the GM."""


class Page(Ok, frozen=True, tag="ok"):
    checks: list[PlayerCheck | Check]
    posts: list[Post] = []
    next_id: str | None = None


class Exported(Ok, frozen=True, tag="ok"):
    text: str
    next_id: str | None = None


class PostReading(Ok, frozen=True, tag="ok"):
    characters: list[str]
    """Its speaker, if that can be told."""
    rolls: list[PostRoll]
    """Those that are still to be judged."""
    terms: TermValues | None = None
    """What its words suggest."""


class Derivation(Ok, frozen=True, tag="ok"):
    derived: list[Derived]


class PackText(Ok, frozen=True, tag="ok"):
    text: str


class PackSample(Ok, frozen=True, tag="ok"):
    pack: str
    title: str
    kinds: list[KindSample]
    gone: list[str]
    """The titles of the kinds that it would take away, by replacing a pack with its id."""


class Adjusted(Ok, frozen=True, tag="ok"):
    adjustment: Adjustment | None = None
    """For the client to make, when the numbers are ones that a program synced."""
    further: list[Adjustment] = []
    """Likewise, for the checks that a void one had fired."""


class RollTableOdds(Made, frozen=True, tag="ok"):
    dice: str
    rows: list[RowOdds]


class Imported(Ok, frozen=True, tag="ok"):
    added: list[str]
    replaced: list[str]
    unchanged: int
    remarks: list[str]


class Monster(Ok, frozen=True, tag="ok"):
    sheet: Sheet
    unread: list[str]
    name: str | None = None
    count: int | None = None
    hit_points_each: list[int] = []
    lone_armour_class: int | None = None
    """The block does not show which way it runs. Ask again with `ascending`."""


class CheckPush(Frame, frozen=True, tag="check"):
    check: PlayerCheck | Check


class PostPush(Frame, frozen=True, tag="post"):
    post: Post


class CharacterPush(Frame, frozen=True, tag="character"):
    character: OwnCharacter | GmCharacter


class MemberPush(Frame, frozen=True, tag="member"):
    member: Member


class PreparedPush(Frame, frozen=True, tag="prepared"):
    prepared: Prepared


class ProposalPush(Frame, frozen=True, tag="proposal"):
    proposal: Proposal


class FactPush(Frame, frozen=True, tag="fact"):
    fact: Remembered


class NoticePush(Frame, frozen=True, tag="notice"):
    notice: Notice


class Removed(Frame, frozen=True, tag="removed"):
    what: Literal["character", "prepared", "proposal", "fact", "notice", "roll_table"]
    removed_id: str


class RollTablePush(Frame, frozen=True, tag="roll_table"):
    roll_table: RollTableText


class ExplorationPush(Frame, frozen=True, tag="exploration"):
    exploration: Exploration


class WorldClock(Frame, frozen=True, tag="world_clock"):
    """For the steward: turns have passed on the bridge, and Foundry's clock is to follow."""

    seconds: int
    """What it is to read. The steward then sends `world_time`, as it does after any change."""
    only_if: int
    """What it must read now."""


class InfoPush(Frame, frozen=True, tag="info"):
    info: TableInfo


class DayPush(Frame, frozen=True, tag="day"):
    day: int


class StatePush(Frame, frozen=True, tag="state"):
    """Replaces a player's state when the characters that they own change."""

    state: State


class Steward(Frame, frozen=True, tag="steward"):
    """This connection now syncs actors, relays and posts cards, until it closes."""

    badge: str
    """The table's. A world that has another table's is not this steward's to serve."""


class Initiative(Frame, frozen=True, tag="initiative"):
    """For the steward: an actor's initiative has been rolled, and belongs in the tracker."""

    character_id: str
    group_id: str
    total: int
    own: bool = False
    """Its player rolled it."""


class Card(Frame, frozen=True, tag="card"):
    """A bystander's view for the steward to put in chat. It is resent until `card_posted`."""

    card_id: str
    entry: PlayerCheck | Post
    at: int
    """When the view became this. A message that shows a later one is to be left alone."""
    speaker: str | None = None


class ActorChange(Frame, frozen=True, tag="actor_change"):
    """For the steward to make. It is resent until `actor_changed`, and only then is the same
    character's next one sent. The maps are by a sheet's path, such as `scores.con`.
    """

    change_id: str
    character_id: str
    check_id: str
    undo: bool = False
    add: dict[str, int] = {}
    put: dict[str, int] = {}
    only_if: dict[str, int] = {}
    """A path in here is put only if it has this value now."""


Push = (
    CheckPush
    | PostPush
    | CharacterPush
    | MemberPush
    | PreparedPush
    | ProposalPush
    | FactPush
    | NoticePush
    | Removed
    | RollTablePush
    | ExplorationPush
    | WorldClock
    | InfoPush
    | DayPush
    | StatePush
    | Steward
    | Initiative
    | Card
    | ActorChange
)
