"""The one way to a campaign. Someone else's is a 404."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from journal.models import Campaign
from solorpg.access import player_of


def own_campaigns(request: HttpRequest) -> QuerySet[Campaign]:
    """Those in the trash included."""
    return Campaign.objects.filter(owner=player_of(request))


def own_campaign(request: HttpRequest, campaign_id: int) -> Campaign:
    return get_object_or_404(own_campaigns(request), pk=campaign_id, trashed_at=None)


@contextmanager
def changing_campaign(request: HttpRequest, campaign_id: int) -> Iterator[Campaign]:
    """The campaign, locked for one transaction, and saved with a new revision at its end."""
    with transaction.atomic():
        locked = own_campaigns(request).select_for_update()
        campaign = get_object_or_404(locked, pk=campaign_id, trashed_at=None)
        yield campaign
        campaign.revision += 1
        campaign.save()
