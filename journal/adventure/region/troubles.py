"""A town's trouble: tracing it to a site, ending it there, and the town's thanks."""

from django.db.models import QuerySet

from characters.figures import Figure, define_figures, figure, words
from characters.models import Character
from journal.adventure.region.atlas import Atlas, any_atlas
from journal.adventure.region.growing import new_lead, now_mapped
from journal.adventure.troubles import TROUBLE, close_thread, plan_to_take_up
from journal.interfaces.narration import define_tellings
from journal.ledger.turn import Turn
from journal.models import Site, Thread
from journal.models.regions import Town
from journal.play.commands import Plan
from rolls.names import in_a_sentence
from solorpg.queries import prepared

define_figures(
    {
        "still_asking": "Its trouble is not over: {text}",
        "still_traced": "They are waiting for someone to go to {text}.",
        "traced": "Every story about the trouble here ends at the same place: {text}.",
        "worth_telling": "That should be the end of the trouble in {text}. They will want to hear.",
        "trouble_over": "The trouble here is over, and they know whom to thank.",
    }
)
define_tellings({"worth_telling": "That should be the end of the trouble in {text}."})


def trace(atlas: Atlas, town: Town) -> tuple[list[Figure], list[int]] | None:
    """To a new site, unless that is done or the party has leads enough. With the site's number."""
    if town.is_over or town.source in atlas.names or _is_closed(atlas, town):
        return None
    if (site := new_lead(atlas)) is None:
        return None
    atlas.change_town(town, source=site.number)
    lead, name = town.trouble.lead, site.name_in_a_sentence
    told = words(lead.replace("{place}", name)) if lead else figure("traced", text=name)
    return [told, now_mapped(atlas, site.number), words(site.legend)], [site.number]


def end_troubles_from(turn: Turn, site: Site) -> list[Figure]:
    """Its prize has been carried out."""
    atlas, seen = any_atlas(turn), []
    if atlas is None:
        return []
    for town in atlas.towns():
        if town.source == site.number and town.number in atlas.names:
            atlas.change_town(town, is_over=True)
            seen.append(figure("worth_telling", text=in_a_sentence(atlas.names[town.number])))
            seen += close_thread(_thread_of(atlas, town))
    return seen


def how_it_stands(atlas: Atlas, town: Town) -> list[Figure]:
    """The first time after it is over, the town gives its thanks."""
    if town.owes_thanks:
        return _thanks(atlas, town)
    if town.is_over or _is_closed(atlas, town):
        return []
    seen = [figure("still_asking", text=town.trouble.name)]
    if town.source and (site := atlas.turn.find(Site, town.source)):
        seen.append(figure("still_traced", text=site.name_in_a_sentence))
    return seen


def plans_to_take_up(atlas: Atlas) -> dict[str, Plan]:
    town = None if atlas.is_travelling else atlas.town_here
    if town is None or town.is_over or town.thread:
        return {}

    def keep(number: int) -> None:
        atlas.change_town(town, thread=number)

    return {TROUBLE: plan_to_take_up(atlas.turn, town.trouble.name, keep)}


def _thanks(atlas: Atlas, town: Town) -> list[Figure]:
    atlas.change_town(town, has_thanked=True)
    for keeper in filter(None, (atlas.person(post.keeper) for post in town.posts.values())):
        if keeper.standing == Character.Standing.NEUTRAL:
            keeper.standing = Character.Standing.ALLY
    ending = [words(town.trouble.ending)] if town.trouble.ending else []
    turn = atlas.turn
    coins = turn.game.reward_at(turn) // 2  # It is a whip-round, and no patron's purse.
    return [*ending, figure("trouble_over"), *(turn.game.pay(turn, coins) if coins else [])]


def _is_closed(atlas: Atlas, town: Town) -> bool:
    """By the player, who has ended that story in their own way."""
    thread = _thread_of(atlas, town)
    return thread is not None and thread.status == Thread.Status.CLOSED


def _thread_of(atlas: Atlas, town: Town) -> Thread | None:
    """The one that its trouble became, or else one that the player opened by that name."""
    turn = atlas.turn
    if town.thread:
        return turn.find(Thread, town.thread)
    named = _threads_called(turn.campaign.pk, town.trouble.name)
    return turn.find(Thread, named[-1].number) if named else None


@prepared
def _threads_called(campaign_id: int, name: str) -> QuerySet[Thread]:
    return Thread.objects.in_play().filter(campaign=campaign_id, name=name)
