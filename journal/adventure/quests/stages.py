"""What every kind of stage provides, and the two that only send the party somewhere."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from characters.figures import Figure, define_figures, figure
from journal.adventure.quests import opposition
from journal.adventure.quests.quest import Quest
from journal.adventure.region.atlas import open_atlas
from journal.adventure.sites.visit import way_into
from journal.adventure.whereabouts import is_in_a_site
from journal.interfaces.offers import Offer
from journal.models import Site
from journal.models.regions import Trip
from journal.play.challenges import Challenge
from rolls.adventures.outlines import Stage
from rolls.names import in_a_sentence, shorten
from rolls.sites.exploring import PRIZE

define_figures({"missed_room": "A room that you never saw: {text}"})

Result = Literal["", "won", "lost"]


class StageKind:
    """Only `begin`, `knocked_out`, `finish` and `settle` change anything."""

    def begin(self, quest: Quest) -> list[Figure]:
        quest.cut_to(quest.stage.place)
        return []

    def result(self, quest: Quest) -> Result:
        raise NotImplementedError

    def steps(self, quest: Quest) -> list[Offer]:
        """They go ahead of those of the place that the party is in."""
        return []

    def challenges(self, quest: Quest) -> Iterable[Challenge]:
        return ()

    def knocked_out(self, quest: Quest) -> list[Figure]:
        """The whole party is down."""
        return opposition.wake(quest)

    def finish(self, quest: Quest) -> list[Figure]:
        """The stage is left behind, or the adventure ends in it."""
        return []

    def settle(self, quest: Quest, stage: Stage) -> None:
        """The adventure is won, in this stage or a later one."""

    def missed(self, quest: Quest, stage: Stage) -> list[Figure]:
        """Its secrets, once the adventure is over."""
        return []


STAGES: dict[str, StageKind] = {}
K = TypeVar("K", bound=type[StageKind])


def stage_kind(*kinds: str) -> Callable[[K], K]:
    def add(kind_class: K) -> K:
        STAGES.update(dict.fromkeys(kinds, kind_class()))
        return kind_class

    return add


def is_there(quest: Quest) -> bool:
    """Whether the party is at the stage's place. It is, if that is no longer on any map."""
    atlas, number = open_atlas(quest.turn), quest.adventure.parts.get(quest.stage.place)
    if atlas is None or number not in atlas.names:
        return True
    return atlas.known.here.number == number and not atlas.is_travelling


def is_on_the_move(quest: Quest) -> bool:
    """In a site, on a road or choosing one. Those have steps of their own."""
    if is_in_a_site(quest.turn):
        return True
    atlas = open_atlas(quest.turn)
    return bool(atlas and atlas.trip)


def way_there(quest: Quest) -> list[Offer]:
    place = quest.place(quest.stage.place)
    if place is None or is_on_the_move(quest) or is_there(quest):
        return []
    return [Offer(f"To {shorten(in_a_sentence(place.name), 30)}", f"/journey #{place.number}")]


def way_in_early(quest: Quest) -> list[Offer]:
    """For a party that has gone to the adventure's site before the story sent it there."""
    atlas = open_atlas(quest.turn)
    if atlas is None or atlas.known.here.number != quest.adventure.parts.get("site"):
        return []
    site = quest.place("site")
    if not isinstance(site, Site) or PRIZE in site.done or is_there(quest):
        return []
    return [way_into(site)]


@stage_kind("journey")
class Journey(StageKind):
    def begin(self, quest: Quest) -> list[Figure]:
        event = opposition.unasked_event(quest)
        atlas, goal = quest.atlas, quest.bring_in(quest.stage.place)
        atlas.take_out()
        if goal and goal.number in atlas.names and goal.number != atlas.known.here.number:
            atlas.trip = Trip(to=goal.number)
        return event

    def result(self, quest: Quest) -> Result:
        return "won" if is_there(quest) else ""

    def steps(self, quest: Quest) -> list[Offer]:
        return way_there(quest)


@stage_kind("site")
class Delve(StageKind):
    def result(self, quest: Quest) -> Result:
        site = quest.place("site")
        return "" if isinstance(site, Site) and PRIZE not in site.done else "won"

    def steps(self, quest: Quest) -> list[Offer]:
        site = quest.place("site")
        if site is None or is_on_the_move(quest) or not is_there(quest):
            return way_there(quest)
        return [way_into(site)]

    def missed(self, quest: Quest, stage: Stage) -> list[Figure]:
        site = quest.place("site")
        if not isinstance(site, Site):
            return []
        missed = []
        for place, room in enumerate(site.whole.rooms):
            if place not in site.seen:
                within = f" {room.content.text}" if room.content else ""
                missed.append(figure("missed_room", text=f"{room.name}. {room.text}{within}"))
        return missed
