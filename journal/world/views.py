"""The World page, each subject's page, and the preview of one."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from characters.models import Character
from journal.access import changing_campaign, own_campaign
from journal.entries import log
from journal.ledger.turn import Turn
from journal.models import Campaign, Page
from journal.play.actions.pages import add_page
from journal.play.forms import cleaned
from journal.world import moments, notes
from journal.world.forms import NameForm, NewPageForm
from journal.world.groups import groups
from journal.world.matching import words_of
from journal.world.subjects import Listing, address, in_play, numbered
from rolls.refusal import Refusal

MOMENTS_A_PAGE = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def world(request: HttpRequest, campaign_id: int, only: str = "") -> HttpResponse:
    form, refusal = NewPageForm(request.POST if request.method == "POST" else None), ""
    if form.is_bound:
        try:
            with changing_campaign(request, campaign_id) as campaign:
                add_page(Turn(campaign), **cleaned(form))
            return redirect(address(campaign, campaign.last_subject))
        except Refusal as error:
            refusal = str(error)
    campaign, typed = own_campaign(request, campaign_id), request.GET.get("q", "")
    found = groups(campaign, words_of(typed), only, request.GET.get("page"))
    if only and only not in (group.slug for group in found):
        raise Http404
    context = {
        "campaign": campaign,
        "groups": found,
        "shown": [group for group in found if group.listings],
        "only": next((group for group in found if group.slug == only), None),
        "total": sum(group.count for group in found),
        "typed": typed,
        "form": form,
        "refusal": refusal,
    }
    return render(request, "journal/world/world.html", context, status=422 if refusal else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def subject(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    """A POST changes its name or kind."""
    form, refusal = None, ""
    if request.method == "POST":
        try:
            with changing_campaign(request, campaign_id) as campaign:
                renamed = in_play(campaign, number)
                cleaned(form := NameForm(request.POST, renamed))
                form.apply(campaign, renamed)
            return redirect(address(campaign, number))
        except Refusal as error:
            refusal = str(error)
            if form is None:
                messages.error(request, refusal)
    campaign = own_campaign(request, campaign_id)
    found = numbered(campaign, number)
    # A hero is in thousands of entries, which are far quicker to sort by their ids alone.
    ids = moments.appearances(campaign, number).values_list("pk", flat=True)
    page = Paginator(ids, MOMENTS_A_PAGE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"campaign": campaign, "number": number, "refusal": refusal}
    context |= {"page": page, "moments": log.shown(moments.among(list(page))), "subject": found}
    if found:
        context |= {"listing": Listing(campaign, found), "form": form or NameForm(None, found)}
    if isinstance(found, Character | Page):
        context |= notes_shown(campaign, found)
    if isinstance(found, Character):
        context |= _sheet(campaign, found)
    return render(request, "journal/world/subject.html", context, status=422 if refusal else 200)


@require_safe
@never_cache
def preview(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    campaign = own_campaign(request, campaign_id)
    found = numbered(campaign, number)
    listing = Listing(campaign, found) if found else None
    context = {"campaign": campaign, "listing": listing, "subject": found, "number": number}
    return render(request, "journal/world/preview.html", context)


def notes_shown(campaign: Campaign, subject: Character | Page) -> dict[str, Any]:
    return {
        "notes": notes.html(campaign, subject),
        "edition": notes.edition(subject.notes),
        "version_count": campaign.subject_versions.filter(subject=subject.number).count(),
    }


def _sheet(campaign: Campaign, character: Character) -> dict[str, Any]:
    return {
        "sheet": character.sheet,
        "is_active": Turn(campaign).hero == character,
        "history": moments.history(campaign, character.number),
    }
