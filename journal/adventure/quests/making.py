"""Finding or making the person or place for a role in an adventure."""

from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet

from characters.models import Character
from characters.subject import Subject
from journal.adventure.region.growing import add_town, has_room, put_on_map
from journal.adventure.sites.making import new_site
from journal.ledger.turn import Turn
from journal.models import Adventure, Page, Site
from journal.models.sites import TOLD_PAST
from journal.play.actions import cast
from rolls.adventures.outlines import Fighting, Member
from rolls.dice import pick
from rolls.foes import Band
from rolls.names import shorten
from rolls.sites.builtin import themes_in
from rolls.sites.themes import Prize
from rolls.tables.values import Foe
from solorpg.queries import prepared, prepared_rows

if TYPE_CHECKING:
    from journal.adventure.quests.quest import Quest

_TOWNS_NEARBY = 3  # The far town is the furthest of these.


def subject_for(quest: "Quest", role: str) -> Subject | None:
    """None for an opponent whom the outline leaves unknown."""
    if role == "town":
        return _nearest_town(quest)
    if role == "far":
        return _another_town(quest)
    if role == "site":
        return _site(quest)
    if member := quest.outline.cast.get(role):
        return _member(quest, member, is_enemy=member.is_enemy or role == "opponent")
    return None if role == "opponent" else someone_known(quest)


def as_a_foe(turn: Turn, name: str, fighting: Fighting, band: Band = "boss") -> Character:
    """Unsaved."""
    foe = Foe(name, 1, traits=fighting.traits, kind=fighting.kind, trick=fighting.trick)
    return turn.game.foe_for(turn, foe, band)


def someone_known(quest: "Quest") -> Character:
    """The ally last seen, or else a neighbour. Not one who has a part in it already."""
    turn, in_it = quest.turn, quest.adventure.parts.values()
    # One who is carried off must not be the only one in town who buys and sells.
    left_out = [*in_it, *quest.atlas.keepers]
    if allies := cast.people_away(
        turn.campaign, left_out, count=1, standing=Character.Standing.ALLY
    ):
        return turn.watch(allies[0])
    town = quest.atlas.town_here
    inn = town.posts.get("inn") if town else None
    if inn and (hosts := cast.people_away(turn.campaign, in_it, count=1, number=inn.keeper)):
        return turn.watch(hosts[0])
    friend = quest.atlas.new_person("A friend of long standing")
    friend.standing = Character.Standing.ALLY
    return friend


def _member(quest: "Quest", member: Member, *, is_enemy: bool) -> Character:
    """One who was in an earlier adventure under this name comes back, if alive."""
    turn, campaign = quest.turn, quest.turn.campaign
    earlier = {number for (parts,) in _parts_played(campaign.pk) for number in parts.values()}
    namesakes = campaign.adopt(characters_called(campaign.pk, tuple(member.names)))
    met = [each for each in namesakes if each.number in earlier]
    for each in met:
        if each.fate == Character.Fate.ALIVE and not each.is_player:
            return turn.watch(each)
    taken = {each.name for each in met}
    unused = [name for name in member.names if name not in taken]
    name = pick(turn.dice.behind_the_screen(), unused or member.names)
    if member.foe and is_enemy:
        person = as_a_foe(turn, name, member.foe)
    else:
        person = turn.game.new_npc(name)
    person.concept = member.concept
    if is_enemy:
        person.standing = Character.Standing.ENEMY
    cast.add_to_cast(turn, person)
    return person


@prepared_rows
def _parts_played(campaign_id: int) -> QuerySet[Adventure, Any]:
    return Adventure.objects.in_play().filter(campaign=campaign_id).values_list("parts")


@prepared
def characters_called(campaign_id: int, names: tuple[str, ...]) -> QuerySet[Character]:
    return Character.objects.in_play().filter(campaign=campaign_id, name__in=names)


def _nearest_town(quest: "Quest") -> Page | None:
    known = quest.atlas.known
    town = next((place for place in (known.here, *known.others()) if place.kind == "town"), None)
    return quest.turn.find(Page, (town or known.here).number)


def _another_town(quest: "Quest") -> Page | None:
    atlas, home = quest.atlas, quest.adventure.parts.get("town")
    towns = [p for p in atlas.known.others() if p.kind == "town" and p.number != home]
    if not towns:
        return quest.turn.find(Page, add_town(atlas).number) if has_room(atlas) else None
    return quest.turn.find(Page, towns[:_TOWNS_NEARBY][-1].number)


def _site(quest: "Quest") -> Site | None:
    """Its far room holds the adventure's prize, and others hold traces of the opposition."""
    turn, outline = quest.turn, quest.outline
    themes = themes_in(turn.library)
    if not themes or not has_room(quest.atlas):
        return None
    site = new_site(turn, next((theme for theme in themes if theme.name == outline.theme), None))
    if site.whole.theme == outline.theme:  # The adventure has said what the place was.
        site.done.append(TOLD_PAST)
    quest.adventure.parts["site"] = site.number  # A trace may name it.
    plan = site.whole
    if outline.prize:
        text, action = quest.fill(outline.prize.text), quest.fill(outline.prize.action or "Take it")
        prize = Prize(name=outline.prize.name, text=shorten(text, 1000), action=shorten(action, 80))
        plan = plan.model_copy(update={"prize": prize})
    rooms = list(plan.rooms)
    # In rooms that nobody can finish the site without seeing, or is likely to.
    places = dict.fromkeys([1, *(n for n, room in enumerate(rooms) if room.has_key), 2])
    for place, trace in zip(places, outline.traces, strict=False):
        text = f"{rooms[place].text} {quest.fill(trace)}"
        rooms[place] = rooms[place].model_copy(update={"text": shorten(text, 1000)})
    site.whole = plan.model_copy(update={"rooms": tuple(rooms)})
    site.plan = site.whole.model_dump(mode="json")
    put_on_map(quest.atlas, site, "site")
    return site
