"""Making a new site, from a theme that the campaign has seen least of."""

from typing import Any

from django.db.models import QuerySet

from journal.adventure.region.atlas import Atlas, any_atlas
from journal.adventure.whereabouts import ADVENTURE
from journal.ledger.turn import Turn
from journal.models import Site
from journal.play.memory import deck_for
from rolls.adventures.builtin import outlines_in
from rolls.choosing import in_tone, least_used
from rolls.dice import pick
from rolls.refusal import Refusal
from rolls.sites.builtin import themes_in
from rolls.sites.generating import generate
from rolls.sites.themes import Theme
from solorpg.queries import prepared_rows


def themes_of(turn: Turn) -> list[Theme]:
    themes = themes_in(turn.library)
    if not themes:
        raise Refusal(
            "None of this campaign's packs has a theme for a site. Turn on Fantasy, Space or "
            "Mystery in its settings."
        )
    return themes


def new_site(turn: Turn, theme: Theme | None = None) -> Site:
    """Whole, and not yet entered. The caller records the entry that tells of it."""
    theme = theme or _fresh_theme(turn)
    name, plan = generate(deck_for(turn, f"site {theme.name}"), theme)
    site = Site(name=name, plan=plan.model_dump(mode="json"))
    site.whole = plan  # It need not be read back.
    return turn.add_under_a_free_name(site)


def _fresh_theme(turn: Turn) -> Theme:
    themes = in_tone(themes_of(turn), is_grim=turn.campaign.tone == "grim")
    earlier = [theme for (theme,) in _themes_used(turn.campaign.pk)]
    themes = _not_spoken_for(turn, least_used(themes, earlier))
    return pick(turn.dice.behind_the_screen(), _at_home_nearby(any_atlas(turn), themes))


@prepared_rows
def _themes_used(campaign_id: int) -> QuerySet[Site, Any]:
    return Site.objects.filter(campaign=campaign_id, exists=True).values_list("plan__theme")


def _not_spoken_for(turn: Turn, themes: list[Theme]) -> list[Theme]:
    """In a campaign of adventures, a theme that one of them needs is kept for it, if it can be."""
    if ADVENTURE not in turn.campaign.whereabouts:
        return themes
    needed = {outline.theme for outline in outlines_in(turn.library)}
    return [theme for theme in themes if theme.name not in needed] or themes


def _at_home_nearby(atlas: Atlas | None, themes: list[Theme]) -> list[Theme]:
    """A hospice in the mountains waits, while there are others, until the party is near some."""
    if atlas is None:
        return themes
    return [theme for theme in themes if atlas.cells_for(theme.lies_in, reach=1)] or themes
