"""The next steps that stand at the foot of the journal, whatever was written last."""

from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models.entry import numbered
from journal.play.actions.tables import TableRoll
from journal.play.finds import offers_to_take
from journal.play.guides import GUIDES, teacher


def standing_steps(turn: Turn) -> list[Offer]:
    on_offer = _still_on_offer(turn)
    for guide in GUIDES:
        if steps := guide.steps(turn):
            urgent, own = turn.game.urgent_steps(turn), list(turn.game.own_steps(turn))
            if own and teacher(turn):
                # The lessons are what the player came for, and a phone folds later steps away.
                steps = [steps[0], *own, *steps[1:]]
            if urgent and guide.is_at_an_ending(turn) and not turn.hero.sheet.is_down:
                return _each_once([*steps, *urgent, *own, *on_offer])
            return _each_once([*urgent, *steps, *own, *on_offer])
    return [*on_offer, *(offer for guide in GUIDES for offer in guide.openings(turn))]


def _still_on_offer(turn: Turn) -> list[Offer]:
    """From the newest result back. Of two that read alike, only the newer."""
    if not turn.campaign.on_offer:
        return []
    lines = {f"/take #{number} {what}" for number, what in turn.campaign.on_offer}
    entries = numbered(turn.campaign, {number for number, _ in turn.campaign.on_offer})
    by_label: dict[str, Offer] = {}
    for entry in reversed(entries):
        if isinstance(entry.facts, TableRoll):
            for offer in offers_to_take(turn, entry.facts.result, entry.number):
                if offer.line in lines:
                    by_label.setdefault(offer.label, offer)
    return list(by_label.values())


def _each_once(offers: list[Offer]) -> list[Offer]:
    first: dict[str, Offer] = {}
    for offer in offers:
        first.setdefault(offer.line or offer.begins or offer.setup, offer)
    return list(first.values())


def folded(steps: list[Offer], shown: int) -> list[Offer]:
    """Those that are kept behind a button: never a way to go, and never only one."""
    later = [step for step in steps[shown:] if not step.detail]
    return later if len(later) > 1 else []
