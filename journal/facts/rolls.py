"""Rolls that both rule sets share: the oracle, free dice, tables and K.O. consequences."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator

from journal.cards import Card, Line
from journal.facts.base import Chance, Edge, Facts, Who, details
from rolls import oracle, skills, traits
from rolls.dice import Die, Roll
from rolls.odds import percent
from rolls.schema import one_of
from rolls.tables.rolling import Result


class OracleRoll(Facts):
    kind = "oracle"

    reading: oracle.Reading
    likelihood: Edge
    answer: oracle.Answer
    chance_of_yes: Chance

    def present(self, text: str) -> Card:
        likelihood = oracle.LIKELIHOODS[self.likelihood] * bool(self.likelihood)
        how = {
            "ask": f"{percent(self.chance_of_yes)} yes",
            "scale": "as a scale",
            "compare": "as a comparison",
        }[self.reading]
        return Card(
            "roll",
            text or "The oracle is asked",
            source="oracle",
            term="Oracle",
            topic="oracle",
            detail=details(self.answer.hint, likelihood, how, dice=self.answer.dice),
            dice=self.answer.dice,
            verdict=self.answer.word,
            tone="oracle",
        )

    def thrown(self) -> Iterable[Die]:
        return self.answer.dice


class DiceRoll(Facts):
    kind = "dice"

    notation: str
    dice: Roll
    total: int

    def present(self, text: str) -> Card:
        return Card(
            "roll",
            text or f"Roll {self.notation}",
            source="dice",
            term=self.notation,
            detail=details(dice=self.dice),
            dice=self.dice,
            verdict=str(self.total),
        )

    def thrown(self) -> Iterable[Die]:
        return self.dice


def _usable(result: Result) -> Result:
    """Whatever it offers can be taken up. A pack sees to that, but an archive may not have."""
    if not result.parts:
        raise ValueError("A result has at least one part.")
    for offers in (result.fallback, *(part.offers for part in result.parts)):
        if (check := offers.check) and not (
            check.skill in skills.SKILLS
            and check.stat in ("", *skills.STATS)
            and check.difficulty in traits.DIFFICULTIES
        ):
            raise ValueError("Its check names a skill, stat or difficulty that the rules lack.")
        if offers.clock and offers.clock.tick < 0:
            raise ValueError("Its clock cannot tick backwards.")
    return result


class TableRoll(Facts):
    kind = "table"

    result: Annotated[Result, AfterValidator(_usable)]
    again: str = ""  # The one part that this entry rolled afresh; the others are carried over.

    def present(self, text: str) -> Card:
        result = self.result
        parts = [part for part in result.parts if self.again in ("", part.name)]
        plain = next((part for part in parts if not part.name), None)
        rolled = (
            f"{result.notation} = {plain.total}" if plain else "rolled again" * bool(self.again)
        )
        return Card(
            "roll",
            text or result.name,
            source="table",
            term=result.name if text else result.pack,
            detail=details(rolled, dice=tuple(self.thrown())),
            dice=plain.dice if plain else (),
            lines=tuple(Line(p.text, p.name, () if p is plain else p.dice) for p in parts),
        )

    def thrown(self) -> Iterable[Die]:
        parts = (part for part in self.result.parts if self.again in ("", part.name))
        return [die for part in parts for die in (*part.dice, *part.nested)]


class Pick(Facts):
    """One of the open threads or known NPCs, at random."""

    kind = "pick"

    among: Literal["thread", "npc"]
    dice: Roll
    picked: Who

    def present(self, text: str) -> Card:
        what = {"thread": "An open thread", "npc": "Someone you know"}[self.among]
        return Card(
            "roll",
            text or what,
            source="table",
            term=what if text else "At random",
            detail=details(dice=self.dice),
            dice=self.dice,
            lines=(Line(self.picked.name),),
        )

    def thrown(self) -> Iterable[Die]:
        return self.dice

    def subjects(self) -> Iterable[int]:
        return [self.picked.number]


class Consequence(Facts):
    kind = "consequence"

    who: Who
    which: Annotated[str, one_of(*traits.CONSEQUENCES)]
    dice: Roll = ()

    def present(self, text: str) -> Card:
        return Card(
            "roll",
            text or f"What the K.O. costs {self.who.name}",
            source="table",
            term="Consequence",
            topic="endurance",
            detail=details("rolled" if self.dice else "chosen", dice=self.dice),
            dice=self.dice,
            verdict=traits.CONSEQUENCES[self.which],
            tone="bad",
        )

    def thrown(self) -> Iterable[Die]:
        return self.dice
