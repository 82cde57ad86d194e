"""The play screen, and the parts of it that are fetched later."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import conditional_page, require_POST, require_safe

from characters.correction import CorrectionForm
from journal.access import own_campaign
from journal.entries import log
from journal.ledger.reversing import standing_changes
from journal.ledger.turn import Turn
from journal.ledger.undo import next_to_undo
from journal.play import completion
from journal.play.actions.tables import TableRoll
from journal.play.commands import commands_of
from journal.play.panels import next_steps, panels_for
from journal.play.preloading import preload_for
from rolls.schema import MAX_TEXT
from solorpg.assets import ASSETS

_A_NEW_EVENING = timedelta(hours=8)
_MODULES = [f"js/play/{path.name}" for path in sorted((ASSETS / "static/js/play").glob("*.js"))]
_MODULES += [
    "js/alerts.js",
    "js/completions.js",
    "js/files.js",
    "js/storage.js",
    "js/suggestions.js",
]


@require_safe
@never_cache
@ensure_csrf_cookie
def play(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = own_campaign(request, campaign_id)
    at, turn = request.GET.get("at", ""), Turn(campaign)
    is_number = at.isdecimal() and len(at) < 10
    moment = campaign.entries.on_page().filter(number=at).first() if is_number else None
    if moment:
        log_page = log.around(campaign, moment, log.FIRST_PAGE)
    else:
        log_page = log.older(campaign, count=log.FIRST_PAGE)
    newest = log_page.shown[-1] if log_page.shown and not log_page.has_newer else None
    panels = panels_for(turn)
    away = timezone.now() - campaign.played_at > _A_NEW_EVENING
    context = {
        "campaign": campaign,
        "panels": panels,
        "modules": _MODULES,
        "log_page": log_page,
        "moment": moment,
        "newest": newest,
        "offers": panels.under(newest.entry) if newest else [],
        "can_undo": newest and next_to_undo(campaign) == newest.entry,
        "returning": newest and away and newest.card.form != "session",
    }
    preload_for(campaign)
    return render(request, "journal/play/page.html", context)


@require_safe
@never_cache
def more_entries(
    request: HttpRequest, campaign_id: int, number: int, *, older: bool
) -> HttpResponse:
    campaign = own_campaign(request, campaign_id)
    entry = get_object_or_404(campaign.entries, number=number, session__isnull=False)
    log_page = log.older(campaign, entry) if older else log.newer(campaign, entry)
    response = render(request, "journal/play/entries.html", {"log_page": log_page})
    response["Has-More"] = "yes" if log_page.has_older or log_page.has_newer else ""
    return response


@require_POST
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A POST only so that a draft stays out of addresses and logs. It changes nothing."""
    turn = Turn(own_campaign(request, campaign_id))
    text, before = (request.POST.get(name, "")[: MAX_TEXT + 1] for name in ("text", "before"))
    names_only = "names_only" in request.POST
    shown = completion.preview(turn, text.strip(), before.lstrip(), names_only=names_only)
    return render(request, "journal/play/preview.html", {"preview": shown})


@require_safe
@never_cache
def editor(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    campaign = own_campaign(request, campaign_id)
    entry = get_object_or_404(campaign.entries.on_page(), number=number)
    if side := request.GET.get("insert"):
        return render(request, "journal/play/inserter.html", {"entry": entry, "side": side})
    context = {
        "entry": entry,
        "card": entry.card(),
        "versions": entry.versions.reverse(),
        "standing": standing_changes(entry),
        "offers": next_steps(Turn(campaign), entry) if entry.kind == TableRoll.kind else [],
    }
    return render(request, "journal/play/editor.html", context)


@require_safe
@never_cache
def correction(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    campaign = own_campaign(request, campaign_id)
    character = get_object_or_404(campaign.characters.in_play(), number=number)
    form = CorrectionForm(None, character)
    context = {"campaign": campaign, "character": character, "form": form}
    return render(request, "journal/play/correction.html", context)


@require_safe
def command_help(request: HttpRequest, campaign_id: int) -> HttpResponse:
    commands = commands_of(own_campaign(request, campaign_id).game).values()
    return render(request, "journal/play/help.html", {"commands": commands})


@require_safe
@cache_control(private=True, no_cache=True)
@conditional_page
def picture(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    found = get_object_or_404(own_campaign(request, campaign_id).pictures, number=number)
    return HttpResponse(bytes(found.content), content_type=found.media_type)
