"""What only Traits shows: the difficulties and their odds."""

from functools import cache

from journal.panels.base import Panels, odds_json
from rolls import traits


class TraitsPanels(Panels):
    tabs = ("write", "ask", "check", "table", "dice")
    difficulties = tuple((n, traits.difficulty_name(n)) for n in traits.DIFFICULTIES.values())

    @staticmethod
    @cache
    def odds() -> str:
        """By edge and then difficulty, so that the page can follow each choice at once."""
        steps = traits.DIFFICULTIES.values()
        return odds_json(
            {e: {n: traits.chance_of_success(n, e) for n in steps} for e in traits.EDGES}
        )
