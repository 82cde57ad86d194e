"""The share link: publishing and revoking it, and what its holder may fetch."""

import secrets
from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from journal.access import changing_campaign, own_campaign
from journal.facts.story import Illustration
from journal.models import Campaign
from journal.story import pages
from journal.story.book import Book
from solorpg.access import local_player

View = Callable[..., HttpResponse]


@require_safe
@never_cache
def share(request: HttpRequest, campaign_id: int) -> HttpResponse:
    _need_accounts()
    campaign = own_campaign(request, campaign_id)
    link = campaign.share_token and request.build_absolute_uri(Book(campaign, public=True).root)
    return render(request, "journal/story/share.html", {"campaign": campaign, "link": link})


@require_POST
def publish(request: HttpRequest, campaign_id: int) -> HttpResponse:
    _need_accounts()
    with changing_campaign(request, campaign_id) as campaign:
        # A second tab must not break a link that has already been sent.
        campaign.share_token = campaign.share_token or secrets.token_urlsafe(24)
    return redirect("share", campaign_id)


@require_POST
def revoke(request: HttpRequest, campaign_id: int) -> HttpResponse:
    _need_accounts()
    with changing_campaign(request, campaign_id) as campaign:
        campaign.share_token = None
    messages.success(request, "The link no longer works. Your story is private again.")
    return redirect("share", campaign_id)


def _for_guests(page: View) -> View:
    """Turns a page of a book into a view that is open to whoever holds the token."""

    @wraps(page)
    def view(request: HttpRequest, token: str, **arguments: int) -> HttpResponse:
        _need_accounts()
        campaigns = Campaign.objects.filter(trashed_at=None, owner__is_active=True)
        book = Book(get_object_or_404(campaigns, share_token=token), public=True)
        response = page(request, book, **arguments)
        response["X-Robots-Tag"] = "noindex, nofollow"
        response["Referrer-Policy"] = "no-referrer"  # The story may link to other sites.
        return response

    return login_not_required(require_safe(never_cache(view)))


def _picture(request: HttpRequest, book: Book, number: int) -> HttpResponse:
    picture = get_object_or_404(book.campaign.pictures, number=number)
    if not book.entries.filter(kind=Illustration.kind, data__picture=number).exists():
        raise Http404
    return HttpResponse(bytes(picture.content), content_type=picture.media_type)


def _need_accounts() -> None:
    if local_player():
        raise Http404


shared = _for_guests(pages.opening)
shared_chapter = _for_guests(pages.chapter)
shared_contents = _for_guests(pages.contents)
shared_picture = _for_guests(_picture)
