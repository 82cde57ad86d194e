"""The party in a site: where it stands, and what is left to do there."""

from dataclasses import dataclass

from characters.models import Character
from characters.subject import Subject
from journal.adventure.company import is_standing
from journal.adventure.foes import foes_in_the_way
from journal.adventure.whereabouts import SITE, UNFINISHED, subject_under
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Site
from rolls.names import in_a_sentence, shorten
from rolls.refusal import Refusal
from rolls.sites.exploring import SECRET_FOUND, UNLOCKED, Explored, lying_in
from rolls.sites.plans import Room, SitePlan, Way

# What a site keeps among the campaign's whereabouts. With “past”, the room's foe is unaware.
WHEREABOUTS = (SITE, "room", "from", "depth", "past")


@dataclass(frozen=True)
class Visit:
    turn: Turn
    site: Site
    place: int  # The present room's place in the plan.

    @property
    def plan(self) -> SitePlan:
        return self.site.whole

    @property
    def room(self) -> Room:
        return self.plan.rooms[self.place]

    @property
    def explored(self) -> Explored:
        return self.site.explored(self.place)

    def at(self, place: int) -> "Visit":
        """The same site, as it stands in another room."""
        return Visit(self.turn, self.site, place)

    def has(self, what: str) -> bool:
        """Whether this was done in the present room."""
        return f"{what} {self.place}" in self.site.done

    def mark(self, what: str) -> None:
        if not self.has(what):
            self.site.done.append(f"{what} {self.place}")

    def ways(self) -> dict[str, Way]:
        """Those that are known, by direction."""
        ways = self.plan.ways_from(self.place).items()
        return {d: w for d, w in ways if w.kind != "secret" or SECRET_FOUND in self.site.done}

    def is_locked(self, way: Way) -> bool:
        return way.kind == "locked" and UNLOCKED not in self.site.done

    def hides_a_way(self) -> bool:
        return len(self.ways()) < len(self.plan.ways_from(self.place))

    def dwellers(self) -> list[Character]:
        """Those who were met here, and are neither dead nor gone."""
        numbers = [number for place, number in self.site.dwellers if place == self.place]
        found = (self.turn.find(Character, number) for number in numbers)
        return [character for character in found if character and is_standing(character)]

    def foes(self) -> list[Character]:
        """Whether or not they are in the scene, which they leave when they are fled from."""
        return [dweller for dweller in self.dwellers() if dweller.is_hostile_foe]

    def is_guarded(self) -> bool:
        """Whether a foe keeps the party from what is in the room."""
        has_slipped_by = "past" in self.turn.campaign.whereabouts
        return bool(foes_in_the_way(self.turn)) or (bool(self.foes()) and not has_slipped_by)

    def has_hazard(self) -> bool:
        return self.room.hazard is not None and not self.has("hazard")

    def lying_here(self) -> dict[str, tuple[str, str]]:
        return lying_in(self.plan, self.place, self.site.done)


def current_visit(turn: Turn) -> Visit | None:
    site, whereabouts = subject_under(turn, SITE, Site), turn.campaign.whereabouts
    if site is None or whereabouts.get("room") not in site.rooms_seen:
        return None
    return Visit(turn, site, whereabouts["room"])


def inside(turn: Turn) -> Visit:
    visit = current_visit(turn)
    if visit is None:
        raise Refusal("You are not in a site. Find one with /site.")
    return visit


def way_into(site: Subject) -> Offer:
    return Offer(f"Enter {shorten(in_a_sentence(site.name), 30)}", f"/site #{site.number}")


def ways_back_in(turn: Turn) -> list[Offer]:
    """To the site that has just been left unfinished. It makes no query unless there is one."""
    site = subject_under(turn, UNFINISHED, Site)
    return [Offer(f"Back into {shorten(site.name, 30)}", f"/site #{site.number}")] if site else []
