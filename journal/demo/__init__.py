"""Campaigns to look at and to measure: a short example, or any amount of seeded play."""

from journal.demo.examples import example, fresh_campaign
from journal.demo.seeded import seeded

__all__ = ["example", "fresh_campaign", "seeded"]
