"""How the World page sorts a campaign's subjects into groups."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Q

from characters.subject import SubjectQuerySet
from journal.models import Campaign
from journal.search.finding import having
from journal.world.subjects import Glance, every_kind

TITLES = {
    "players": "Player characters",
    "npcs": "NPCs",
    "fallen": "Fallen foes",
    "places": "Places",
    "factions": "Factions",
    "things": "Things",
    "threads": "Open threads",
    "ended-threads": "Ended threads",
    "clocks": "Running clocks",
    "ended-clocks": "Clocks put away",
}
AT_A_GLANCE = 8
A_PAGE = 60
_FALLEN = Q(role="foe", endurance=0)
_OPEN = Q(status="open")


@dataclass(frozen=True)
class Group:
    slug: str
    title: str
    tucked_away: bool
    page: "Page[Any]"
    glances: list[Glance]

    @property
    def count(self) -> int:
        return self.page.paginator.count

    @property
    def is_plot(self) -> bool:
        return self.slug.endswith(("threads", "clocks"))


def groups(campaign: Campaign, words: list[str], only: str, page: str | None) -> list[Group]:
    """The latest few of each group or, for the one that is asked for, all of it from A to Z."""
    cast, pages, threads, clocks = (
        kind.in_play().filter(having(words)).order_by("-number") for kind in every_kind(campaign)
    )
    npcs = cast.exclude(role="player").order_by("-last_on_stage", "-number")
    members: dict[str, SubjectQuerySet] = {
        "players": cast.filter(role="player").order_by("number"),
        "npcs": npcs.exclude(_FALLEN),
        "fallen": npcs.filter(_FALLEN),
        "places": pages.filter(kind="place"),
        "factions": pages.filter(kind="faction"),
        "things": pages.filter(kind="thing"),
        "threads": threads.filter(_OPEN),
        "ended-threads": threads.exclude(_OPEN),
        "clocks": clocks.filter(_OPEN),
        "ended-clocks": clocks.exclude(_OPEN),
    }
    found = []
    for slug, subjects in members.items():
        if slug == only:
            shown = Paginator(subjects.order_by("folded", "number"), A_PAGE).get_page(page)
        else:
            shown = Paginator(subjects, AT_A_GLANCE).page(1)
        is_over = slug == "fallen" or slug.startswith("ended")
        glances = [Glance(campaign, s) for s in shown] if only in (slug, "") else []
        found.append(Group(slug, TITLES[slug], is_over and not only and not words, shown, glances))
    return found
