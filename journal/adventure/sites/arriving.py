"""Coming into a room, or out of a site: who is there, what is seen, and the entry for it."""

from collections.abc import Iterable, Iterator, Sequence

from characters.figures import Figure, define_figures, figure, words
from characters.models import Character
from journal.adventure.company import begin_afresh, leave_behind
from journal.adventure.region.troubles import end_troubles_from
from journal.adventure.sites import story
from journal.adventure.sites.visit import WHEREABOUTS, Visit, current_visit
from journal.adventure.telling import as_lines, as_narration
from journal.adventure.whereabouts import UNFINISHED
from journal.entries.events import define_event
from journal.interfaces.cards import Card
from journal.interfaces.facts import Count, Facts, Who, who
from journal.interfaces.highlights import WON, highlight_figures
from journal.interfaces.narration import Narration, define_tellings
from journal.models import Entry
from journal.models.sites import ENDED
from journal.play.actions import cast
from rolls.foes import Band
from rolls.names import in_a_sentence
from rolls.sites.exploring import FOE_LEFT, PRIZE
from rolls.sites.themes import Dweller

define_event("leave_site", "Out of {whom}", story="You come out of {whom}.")
define_figures(
    {
        "still_here": "Still here: {text}.",
        "with_prize": "Rooms explored: {0}. Won: {text}.",
    }
)
# Walking back is no story, and a key would come between a room's name and the “It” that follows.
define_tellings({"still_here": "", "unlocked": ""})
highlight_figures({"with_prize": WON})


_SHALLOW = 5  # Rooms seen.


class RoomEntry(Facts):
    kind = "room"

    site: Who
    room_word: str
    room: Count  # Its number on the map, or 0 for outside.
    name: str
    seen: tuple[Figure, ...]
    again: bool = False
    met: tuple[Count, ...] = ()

    def present(self, text: str) -> Card:
        where = f"{self.room_word} {self.room}" if self.room else "Outside"
        if self.again and not self.seen:  # Nothing waits there, so it takes only a line.
            return Card("note", f"Back to {where.lower()}: {self.name}", detail=text)
        return Card(
            "roll",
            self.name,
            source="place",
            term=self.site.name,
            detail=f"{where}, again" if self.again else where,
            lines=as_lines(text, self.seen),
        )

    def narrate(self, text: str) -> Narration:
        return as_narration(text, self.seen, self.name)

    def subjects(self) -> Iterable[int]:
        return [self.site.number, *self.met]


def arrive(visit: Visit, came_from: int | None, before: Sequence[Figure] = ()) -> Entry:
    """`visit` is at the room that is entered. `before` tells how the party got there."""
    turn, site, room = visit.turn, visit.site, visit.room
    leave_room(visit)
    is_new = visit.place not in site.seen
    if is_new:
        site.seen.append(visit.place)
        if room.foe:
            meet_foe(visit, room.foe, is_master=room.has_prize)
        elif room.person:
            _meet(visit, turn.game.new_npc(room.person.name))
    present = visit.dwellers()
    for dweller in present:
        cast.step_in(turn, dweller)

    number = site.rooms_seen.index(visit.place) + 1
    depth = len(visit.explored.routes_from(1).get(number, ()))
    turn.campaign.whereabouts |= {"site": site.number, "room": visit.place, "depth": depth}
    if came_from is not None:
        turn.campaign.whereabouts["from"] = came_from
    seen = _first_sight(visit) if is_new else _second_sight(visit, present)
    facts = RoomEntry(
        site=who(site),
        room_word=visit.plan.room_word,
        room=number,
        name=room.name,
        seen=(*before, *seen),
        again=not is_new,
        met=tuple(dweller.number for dweller in present),
    )
    return turn.record(facts)


def leave(visit: Visit) -> Entry:
    """The first time that the prize is carried out, the site's story gets its ending."""
    turn, site, plan = visit.turn, visit.site, visit.plan
    leave_room(visit)
    begin_afresh(turn)
    if PRIZE not in site.done:
        turn.campaign.whereabouts[UNFINISHED] = site.number
    if PRIZE not in site.done or ENDED in site.done:
        return turn.record_event("leave_site", site)
    site.done.append(ENDED)
    seen = [words(plan.ending)] if plan.ending else []
    seen.append(figure("with_prize", len(site.seen), text=plan.prize.name))
    seen += [*story.end_its_thread(visit), *end_troubles_from(turn, site)]
    facts = RoomEntry(
        site=who(site), room_word=plan.room_word, room=0, name=site.name, seen=tuple(seen)
    )
    return turn.record(facts)


def meet_foe(visit: Visit, dweller: Dweller, *, is_master: bool = False) -> Character:
    """One that its theme marks as stronger, has the key, or is deep in the site, is even."""
    is_stronger = dweller.level > 1 or visit.room.has_key or len(visit.site.seen) > _SHALLOW
    band: Band = "even" if is_stronger else "minor"
    if is_master:
        band = "boss"
    return _meet(visit, visit.turn.game.foe_for(visit.turn, dweller.foe, band))


def _meet(visit: Visit, character: Character) -> Character:
    cast.add_to_cast(visit.turn, character)
    visit.site.dwellers.append([visit.place, character.number])
    return character


def leave_room(visit: Visit) -> None:
    """Of the room that the party was in, whichever `visit` is at. The map remembers its foes."""
    turn, site = visit.turn, visit.site
    if last := current_visit(turn):
        left = f"{FOE_LEFT} {last.place}"
        last.site.done = [what for what in last.site.done if what != left]
        if last.foes():
            last.site.done.append(left)
    leave_behind(turn, {number for _, number in site.dwellers})
    for key in (*WHEREABOUTS, UNFINISHED):
        turn.campaign.whereabouts.pop(key, None)


def _first_sight(visit: Visit) -> Iterator[Figure]:
    room, plan = visit.room, visit.plan
    is_near_side = any(w.kind == "secret" and w.start == visit.place for w in plan.ways)
    yield words(f"{room.text} {plan.secret.sign}" if is_near_side else room.text)
    yield from story.unfold(visit)
    if occupant := room.foe or room.hazard or room.puzzle or room.person:
        yield words(occupant.text)
    yield from _in_sight(visit)


def _second_sight(visit: Visit, present: list[Character]) -> Iterator[Figure]:
    """Only what is still to be dealt with, so that walking back does not fill the journal."""
    room = visit.room
    yield from (figure("still_here", text=in_a_sentence(dweller.name)) for dweller in present)
    if room.hazard and visit.has_hazard():
        yield words(room.hazard.text)
    if room.puzzle and not visit.has("revealed"):
        yield words(room.puzzle.text)
    yield from _in_sight(visit)


def _in_sight(visit: Visit) -> Iterator[Figure]:
    """The prize is described when it is won."""
    return (words(text) for what, (_, text) in visit.lying_here().items() if what != PRIZE)
