"""A site's own story, which comes out a piece at a time, and the true things that can be learnt."""

from collections.abc import Iterator

from characters.figures import Figure, define_figures, figure, words
from journal.adventure.sites.visit import Visit
from journal.adventure.troubles import TROUBLE, close_thread, plan_to_take_up
from journal.interfaces.narration import define_tellings
from journal.models import Site, Thread
from journal.models.sites import TOLD_PAST, TOLD_PRESENT
from journal.play.commands import Plan
from journal.play.memory import one_of
from rolls.sites.exploring import PRIZE, SECRET_FOUND

define_figures(
    {
        "told_of_key": "You learn where the key is kept: {text}.",
        "told_of_secret": "You learn where to search for a hidden way: {text}.",
        "told_of_master": "And you are warned of what waits at the far end: {text}.",
        "clue_to_key": "You turn up a scrawled note of where a key was left: {text}.",
        "clue_to_secret": "Someone has scratched a plan here, with a way that is hidden: {text}.",
        "clue_to_master": "Somebody has left a warning of what waits at the far end: {text}.",
    }
)
define_tellings(
    {
        "told_of_key": "You learn that the key is kept in {name}.",
        "told_of_secret": "There is a hidden way, too, from {name}.",
        "clue_to_key": "You turn up a scrawled note, which says that a key was left in {name}.",
        "clue_to_secret": "Someone has scratched a plan here, with a hidden way from {name}.",
    }
)

_PAST_AT, _PRESENT_AT = 3, 5  # In the rooms seen. The far room tells whatever is left.
_THREAD = "thread "  # With its number, among what is done.
_OF_THE_PAST = (
    "You have seen enough now to know what this place is.",
    "The history of the place is beginning to show.",
    "You begin to understand what you are walking through.",
    "Things that you passed on the way in start to make sense.",
    "There is more to the place than you were told.",
)
_OF_THE_PRESENT = (
    "By now it is clear how matters stand.",
    "You have seen enough to know what is happening here.",
    "And now you know who has it, and what is wrong.",
    "You can put the rest together.",
    "So that is what has been going on.",
)


def unfold(visit: Visit) -> Iterator[Figure]:
    """Whatever is due, on coming into a new room."""
    turn, site, plan = visit.turn, visit.site, visit.plan
    count, is_far = len(site.seen), visit.room.has_prize
    if TOLD_PAST not in site.done and (count >= _PAST_AT or is_far):
        site.done.append(TOLD_PAST)
        if plan.legend:  # Without one, this is what was told outside.
            yield words(f"{one_of(turn, _OF_THE_PAST)} {plan.was}")
    if TOLD_PRESENT not in site.done and (count >= _PRESENT_AT or is_far):
        site.done.append(TOLD_PRESENT)
        yield words(f"{one_of(turn, _OF_THE_PRESENT)} {plan.holders} {plan.trouble}")


def learn(visit: Visit, how: str, most: int) -> list[Figure]:
    """True things that the party has yet to find out. `how` is “told_of” or “clue_to”."""
    site = visit.site
    unknown = [(what, text) for what, text in _secrets(visit) if f"knows {what}" not in site.done]
    site.done += [f"knows {what}" for what, _ in unknown[:most]]
    return [figure(f"{how}_{what}", text=text) for what, text in unknown[:most]]


def _secrets(visit: Visit) -> Iterator[tuple[str, str]]:
    plan, site = visit.plan, visit.site
    for way in plan.ways:
        if way.kind == "secret" and SECRET_FOUND not in site.done:
            yield "secret", plan.rooms[way.start].name
    unseen = [room for place, room in enumerate(plan.rooms) if place not in site.seen]
    yield from (("key", room.name) for room in unseen if room.has_key)
    for master in (room.foe for room in unseen if room.has_prize and room.foe):
        about = f" ({'; '.join(master.traits).lower()})" if master.traits else ""
        yield "master", master.name + about


def plans_to_take_up(visit: Visit) -> dict[str, Plan]:
    site = visit.site
    if TOLD_PRESENT not in site.done or PRIZE in site.done or _thread_number(site):
        return {}
    name = f"End the trouble at {site.name_in_a_sentence}"
    return {TROUBLE: plan_to_take_up(visit.turn, name, lambda n: site.done.append(f"{_THREAD}{n}"))}


def end_its_thread(visit: Visit) -> list[Figure]:
    number = _thread_number(visit.site)
    return close_thread(visit.turn.find(Thread, number)) if number else []


def _thread_number(site: Site) -> int:
    numbers = (what.removeprefix(_THREAD) for what in site.done if what.startswith(_THREAD))
    return next((int(number) for number in numbers if number.isdecimal()), 0)
