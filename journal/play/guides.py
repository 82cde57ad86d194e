"""What runs a kind of play, such as a site or a journey, and the registry of those."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypeVar

from characters.figures import Figure
from characters.models import Character
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.challenges import Challenge
from journal.play.commands import Plan
from rolls.refusal import Refusal

# What has given the opposition time: a rest, a slow road, a K.O., or a check that went badly.
Delay = Literal["rest", "road", "knockout", "failure"]
# Makes the changes that a spell of this power brings to a place, and returns a sentence for each.
Wonder = Callable[[int], list[Figure]]


@dataclass(frozen=True)
class MapPanel:
    title: str
    template: str  # Draws the map itself. It finds `context` under `map.context`.
    context: dict[str, Any] = field(default_factory=dict)
    note: str = ""  # A few words on where things stand.
    larger: str = ""  # The address of a page with the map at full size.
    label: str = "Map"  # A case's board stands in the map's place.


class Guide:
    """It answers from the state of the campaign alone, so what it offers outlasts a reload.

    `campaign.whereabouts` tells it, without a query, whether it has anything to say.
    """

    # The lowest is asked first, so a site comes before the town that it lies in.
    rank: ClassVar[int]
    is_heard_in_a_fight: ClassVar[bool] = False  # Its checks stand beside those against the foe.

    def steps(self, turn: Turn) -> list[Offer]:
        """What to do here, the sensible thing first. Empty, if the party is not in its care."""
        return []

    def is_at_an_ending(self, turn: Turn) -> bool:
        """Then its steps go before even those that the game thinks urgent, such as a rest."""
        return False

    def openings(self, turn: Turn) -> list[Offer]:
        """Ways into its kind of play, for when no guide has any steps."""
        return []

    def after(self, turn: Turn, entry: Entry) -> Iterable[Offer]:
        """What it adds under the newest entry."""
        return ()

    def challenges(self, turn: Turn) -> Iterable[Challenge]:
        """The checks that can be tried here."""
        return ()

    def plans_to_take(self, turn: Turn) -> dict[str, Plan]:
        """What `/take` can pick up here, by one word for each. A thing has its name as a label."""
        return {}

    def added_to_check(self, turn: Turn, entry: Entry) -> dict[str, str]:
        """What it adds to the composer's fields, where an entry makes a check ready."""
        return {}

    def bar_to_rest(self, turn: Turn) -> str:
        """Why nobody can rest here, if that is so."""
        return ""

    def pay_for_rest(self, turn: Turn) -> list[Figure]:
        """Makes the changes that a rest here costs, and returns a sentence for each."""
        return []

    def is_undecided(self, turn: Turn) -> bool:
        """Whether it runs an adventure that is not yet won or lost."""
        return False

    def price_of_time(self, turn: Turn) -> str:
        """What a delay would cost, in a few words, for the button that would cause one."""
        return ""

    def time_passes(self, turn: Turn, delay: Delay) -> list[Figure]:
        """Makes the changes that a delay brings, and returns a sentence for each."""
        return []

    def wonders(self, turn: Turn) -> dict[str, Wonder]:
        """What a spell could do to the place just now, by its effect."""
        return {}

    def teacher(self, turn: Turn) -> Character | None:
        """Someone in the scene from whom spells can be learnt."""
        return None

    def pressing(self, turn: Turn) -> list[Figure]:
        """What a player who has been away should see to first, besides the running clocks."""
        return []

    def opens_scene(self, turn: Turn) -> list[Figure]:
        """Something that happens unasked as a new scene begins."""
        return []

    def plot(self, turn: Turn) -> dict[str, Any] | None:
        """What the adventure's panel shows."""
        return None

    def map(self, turn: Turn) -> MapPanel | None:
        return None


GUIDES: list[Guide] = []
G = TypeVar("G", bound=type[Guide])


def add_guide(guide_class: G) -> G:
    GUIDES.append(guide_class())
    GUIDES.sort(key=lambda guide: guide.rank)
    return guide_class


def challenges_at_hand(turn: Turn) -> dict[str, Challenge]:
    """By key. Against a foe, only the first guide that has any says what can be tried."""
    challenges: dict[str, Challenge] = {}
    for guide in GUIDES:
        if challenges and not guide.is_heard_in_a_fight and is_facing_a_foe(turn):
            continue
        for challenge in guide.challenges(turn):
            challenges.setdefault(challenge.key, challenge)
    return challenges


def is_facing_a_foe(turn: Turn) -> bool:
    return bool(turn.campaign.stage) and any(npc.is_hostile_foe for npc in turn.standing)


def added_to_check(turn: Turn, entry: Entry) -> dict[str, str]:
    return {k: v for guide in GUIDES for k, v in guide.added_to_check(turn, entry).items()}


def check_to_make_ready(turn: Turn, entry: Entry) -> dict[str, str]:
    setup = entry.facts.check_to_make_ready(turn.game)
    return setup | added_to_check(turn, entry) if setup else {}


def challenge_at_hand(turn: Turn, key: str) -> Challenge:
    challenge = challenges_at_hand(turn).get(key)
    if challenge is None:
        raise Refusal("That can no longer be tried here. See the next steps for what can.")
    return challenge


def bar_to_rest(turn: Turn) -> str:
    return next(filter(None, (guide.bar_to_rest(turn) for guide in GUIDES)), "")


def is_in_an_adventure(turn: Turn) -> bool:
    return any(guide.is_undecided(turn) for guide in GUIDES)


def price_of_time(turn: Turn) -> str:
    return next(filter(None, (guide.price_of_time(turn) for guide in GUIDES)), "")


def time_passes(turn: Turn, delay: Delay) -> list[Figure]:
    return [sentence for guide in GUIDES for sentence in guide.time_passes(turn, delay)]


def wonders(turn: Turn) -> dict[str, Wonder]:
    return {effect: wonder for guide in GUIDES for effect, wonder in guide.wonders(turn).items()}


def teacher(turn: Turn) -> Character | None:
    return next(filter(None, (guide.teacher(turn) for guide in GUIDES)), None)


def map_panel(turn: Turn) -> MapPanel | None:
    return next(filter(None, (guide.map(turn) for guide in GUIDES)), None)
