"""The overview: how much has been written and rolled, and how the dice have fallen."""

from math import ceil
from statistics import fmean

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from journal.access import own_campaign
from journal.story import luck, tallies

MOST_COLUMNS = 60
SESSIONS_A_PAGE = 20


@require_safe
@never_cache
def overview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = own_campaign(request, campaign_id)
    sessions = tallies.by_session(campaign)
    words, rolls = [each.words for each in sessions], [each.rolls for each in sessions]
    faces, checks = tallies.luck(campaign)
    run = ceil(len(sessions) / MOST_COLUMNS) or 1
    context = {
        "campaign": campaign,
        "totals": {
            "session": len(sessions),
            "scene": sum(each.scenes for each in sessions),
            "word": sum(words),
            "roll": sum(rolls),
        },
        "sessions": sessions,
        "page": Paginator(sessions[::-1], SESSIONS_A_PAGE).get_page(request.GET.get("page")),
        "most_words": max(words, default=0),
        "most_rolls": max(rolls, default=0),
        "run": run,
        "trends": {"words": _columns(words, run), "rolls": _columns(rolls, run)},
        "faces": faces,
        "commonest_face": max(faces.counts),
        "faces_how_often": luck.how_often(faces.rarity),
        "checks": checks,
        "checks_how_often": luck.how_often(checks.rarity),
        "verdict": luck.verdict(faces, checks),
    }
    return render(request, "journal/story/overview.html", context)


def _columns(counts: list[int], run: int) -> tuple[list[float], float]:
    """The average of each run of sessions, so that a short last run is no dip; and the highest."""
    columns = [fmean(counts[start : start + run]) for start in range(0, len(counts), run)]
    return columns, max(columns, default=0)
