"""The one-use key that comes with an action, so that a retry does nothing more."""

from journal.models import Campaign, Receipt
from rolls.refusal import Refusal

INCOMPLETE = "That request was not complete. Reload the page, and try again."


def is_key(key: str) -> bool:
    return key.isalnum() and len(key) <= 64


def first_use(campaign: Campaign, key: str) -> bool:
    """Uses the key up. Call it with the campaign locked."""
    if not is_key(key):
        raise Refusal(INCOMPLETE)
    if Receipt.objects.filter(campaign=campaign, key=key).exists():
        return False
    Receipt.objects.create(campaign=campaign, key=key)
    return True
