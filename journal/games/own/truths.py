"""Settling the truths of a game's world, each of which becomes a page."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from journal.entries.names import free_name
from journal.games.own.moving import rules_of
from journal.interfaces.cards import Card, CardLine
from journal.interfaces.facts import Facts
from journal.interfaces.narration import Narration
from journal.ledger.turn import Turn
from journal.models import Page
from journal.play.commands import Done
from journal.play.forms import ActionForm
from journal.play.moves.texts import plain_lines
from journal.text.line import checked_text
from journal.text.mentions import without_brackets
from rolls.dice import Die, Roll
from rolls.games.rules import Truth
from rolls.names import fold
from rolls.refusal import Refusal
from rolls.schema import Schema


class Settled(Schema):
    name: str
    text: str
    dice: Roll = ()


class Truths(Facts):
    kind = "truths"

    settled: tuple[Settled, ...]

    def present(self, text: str) -> Card:
        lines = (CardLine(each.text, each.name, each.dice) for each in self.settled)
        return Card(
            "roll", text or "What is true of this world", source="table", lines=tuple(lines)
        )

    def narrate(self, text: str) -> Narration:
        return Narration(tuple(each.text for each in self.settled))

    def thrown(self) -> Iterable[Die]:
        return [die for each in self.settled for die in each.dice]


def open_truths(turn: Turn) -> list[tuple[int, Truth]]:
    """Each with its place. One is settled once the World has a page of its name."""
    pages = set(map(fold, turn.campaign.pages.in_play().values_list("name", flat=True)))
    return [
        (n, truth) for n, truth in enumerate(rules_of(turn).truths) if fold(truth.name) not in pages
    ]


class TruthsForm(ActionForm):
    """For each truth: an option's number, “roll”, or the player's own words."""

    def act(self, turn: Turn) -> Done:
        settled = [each for n, truth in open_truths(turn) if (each := self._settle(turn, n, truth))]
        if not settled:
            raise Refusal("Choose, roll or write at least one truth.")
        return turn.record(Truths(settled=tuple(settled)))

    def _settle(self, turn: Turn, place: int, truth: Truth) -> Settled | None:
        chosen = self.data.get(f"truth_{place}", "")
        own = checked_text(self.data.get(f"own_{place}", "")).replace("\x00", "").strip()
        dice = turn.dice.roll(len(truth.options)) if chosen == "roll" else ()
        options = {str(n): option for n, option in enumerate(truth.options, 1)}
        option = options.get(str(dice[0].face) if dice else chosen)
        if not (option or own):
            return None
        printed = quest = credit = ""
        if option:
            printed, credit = without_brackets(option.text), truth.credit or rules_of(turn).credit
            if option.details:
                ends = list(accumulate(detail.weight for detail in option.details))
                dice += turn.dice.roll(ends[-1])
                printed += f" {option.details[bisect_left(ends, dice[-1].face)].text}"
            if option.quest:
                quest = f"**Quest starter:** {without_brackets(option.quest)}"
        text = "\n\n".join(filter(None, (printed, own)))
        page = Page(name=truth.name, notes="\n\n".join(filter(None, (text, quest, credit))))
        page.name = free_name(turn.campaign, page)
        turn.add(page)
        return Settled(name=truth.name, text=" ".join(plain_lines(text)), dice=dice)
