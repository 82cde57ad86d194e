"""What to do next in a site, and its map."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.safestring import mark_safe

from characters.figures import Figure
from journal.adventure.company import ALONG
from journal.adventure.foes import foes_in_the_way, steps_against
from journal.adventure.sites import moving, trying  # noqa: F401 (They add their commands.)
from journal.adventure.sites.taking import plans_to_take
from journal.adventure.sites.tracking import MOST_NOISE
from journal.adventure.sites.visit import Visit, current_visit, ways_back_in
from journal.adventure.troubles import TROUBLE, offer_to_take_up
from journal.adventure.whereabouts import is_in_a_site
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.actions.tables import rolled_role
from journal.play.challenges import Challenge, offer_to_try
from journal.play.commands import Plan
from journal.play.guides import Guide, MapPanel, add_guide
from rolls.names import in_a_sentence, shorten
from rolls.sites.drawing import draw
from rolls.sites.exploring import KEY, PRIZE, UNLOCKED, Explored, KnownWay

_EXPLORE = Offer("Explore a site", "/site")
_GO_BACK = Offer("Go back", "/go back")


@add_guide
class SiteGuide(Guide):
    rank = 10

    def steps(self, turn: Turn) -> list[Offer]:
        visit = current_visit(turn)
        if visit is None:
            return []
        if turn.hero.sheet.is_down and visit.is_guarded():
            return [_crawl_away(visit)]
        if foes := foes_in_the_way(turn):
            return steps_against(turn, foes[0], trying.challenges_in(visit))
        if visit.is_guarded():  # The party has fled as far as the way back.
            foe = visit.foes()[0]
            return [_GO_BACK, Offer(f"Face {in_a_sentence(foe.name)}", f"/enter #{foe.number}")]
        return _steps(visit)

    def openings(self, turn: Turn) -> list[Offer]:
        if foes_in_the_way(turn):
            return []
        new = [_EXPLORE] if turn.campaign.builtin_packs else []
        return [*ways_back_in(turn), *new]

    def after(self, turn: Turn, entry: Entry) -> Iterable[Offer]:
        if not is_in_a_site(turn) and rolled_role(turn, entry) == "explore_site":
            yield Offer("Explore it room by room, with a map", "/site")

    def challenges(self, turn: Turn) -> Iterable[Challenge]:
        visit = current_visit(turn)
        return trying.challenges_in(visit) if visit else ()

    def plans_to_take(self, turn: Turn) -> dict[str, Plan]:
        visit = current_visit(turn)
        return plans_to_take(visit) if visit else {}

    def bar_to_rest(self, turn: Turn) -> str:
        visit = current_visit(turn)
        if visit and visit.is_guarded():
            return "There is no resting with a foe in the room. Win, or get away first."
        return ""

    def pay_for_rest(self, turn: Turn) -> list[Figure]:
        visit = current_visit(turn)
        return trying.make_noise(visit) if visit else []

    def map(self, turn: Turn) -> MapPanel | None:
        visit = current_visit(turn)
        if visit is None:
            return None
        site, explored = visit.site, visit.explored
        notes = [f"{visit.plan.room_word} {explored.here}", f"Noise {site.noise} of {MOST_NOISE}"]
        if KEY in site.done and UNLOCKED not in site.done:
            notes.append("You have the key")
        return MapPanel(
            site.name,
            "journal/adventure/site_map.html",
            {"drawing": mark_safe(draw(explored, buttons=True)), "explored": explored},
            note=" · ".join(notes),
            larger=reverse("subject", args=[turn.campaign.pk, site.number]),
        )


def _crawl_away(visit: Visit) -> Offer:
    entrance = visit.at(visit.site.rooms_seen[0])
    if entrance == visit or entrance.foes():
        return Offer("Crawl out", "/go out")
    return Offer("Crawl back to the entrance", "/go 1")


def _steps(visit: Visit) -> list[Offer]:
    """First whatever is new in the room, then the ways on, and last what can always be done."""
    turn, explored = visit.turn, visit.explored
    finds: list[Offer] = []  # Taking one costs nothing, so it comes even before a rest.
    first: list[Offer] = []
    later: list[Offer] = []
    aside: list[Offer] = []
    if not visit.has_hazard():
        for what, plan in plans_to_take(visit).items():
            if what == TROUBLE:
                aside.append(offer_to_take_up(plan))
            elif what == ALONG:
                aside.insert(0, Offer(plan.reading[0], f"/take {what}"))
            else:
                action = visit.plan.prize.action if what == PRIZE else None
                finds.append(Offer(action or f"Take: {shorten(plan.label, 40)}", f"/take {what}"))
    for challenge in trying.challenges_in(visit):
        is_new = challenge.key in ("talk", "puzzle") and not visit.has(f"tried {challenge.key}")
        is_worth_a_search = visit.room.has_prize and not visit.has("tried search")
        is_next = (
            challenge.key == "hazard" or is_new or (challenge.key == "search" and is_worth_a_search)
        )
        (first if is_next else later).append(offer_to_try(turn, challenge))

    later += aside
    rest = list(turn.game.ways_to_recover(turn))
    if turn.hero.sheet.is_badly_hurt:
        first = [*finds, *rest, *first]
    else:
        first = [*finds, *first]
        later += rest
    if visit.has_hazard():
        return [*first, _GO_BACK, *later]

    out = Offer(f"Leave {shorten(in_a_sentence(visit.site.name), 30)}", "/go out")
    ways = explored.rooms[explored.here - 1].ways
    unknown = [way for way in ways if not way.leads_to or way.kind == "locked"]
    unknown.sort(key=lambda way: not _is_open(visit, way))
    onward = [_onward(visit, way) for way in unknown]
    back = [_back(explored, way) for way in ways if way not in unknown]

    if not any(_is_open(visit, way) for way in unknown):
        onward = [*_towards_what_is_left(visit, explored), *onward]
    if PRIZE in visit.site.done:
        return [*first, out, *onward, *later, *back]
    return [*first, *onward, *later, *back, out]


def _is_open(visit: Visit, way: KnownWay) -> bool:
    return way.kind != "locked" or KEY in visit.site.done


def _onward(visit: Visit, way: KnownWay) -> Offer:
    remark = ""
    if way.kind == "locked":
        remark = "You have the key" if _is_open(visit, way) else "Locked"
    detail = f"{way.text}, and {way.hint}" if way.hint else way.text
    return Offer(way.direction.capitalize(), f"/go {way.direction}", detail=detail, remark=remark)


def _back(explored: Explored, way: KnownWay) -> Offer:
    name = shorten(explored.rooms[way.leads_to - 1].name, 30)
    return Offer(f"{way.direction.capitalize()}: {name}", f"/go {way.leads_to}")


def _towards_what_is_left(visit: Visit, explored: Explored) -> list[Offer]:
    """The nearest known room with the key or the prize still in it, or with a way not yet taken."""
    for number in explored.routes_from(explored.here):
        room, there = explored.rooms[number - 1], visit.at(visit.site.rooms_seen[number - 1])
        is_wanted = there.lying_here().keys() & {KEY, PRIZE}
        has_way = any(not way.leads_to and _is_open(visit, way) for way in room.ways)
        if number != explored.here and (is_wanted or has_way):
            why = "a way not taken" if has_way else "something was left"
            name = shorten(in_a_sentence(room.name), 40)
            return [Offer(f"Back to {name}", f"/go {number}", remark=why)]
    return []
