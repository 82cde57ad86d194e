"""A check that something hangs on, such as a lock. The roll and what comes of it are one entry."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import model_validator

from characters.figures import Figure
from journal.interfaces.cards import Card, CardLine
from journal.interfaces.changes import Change
from journal.interfaces.facts import KINDS, Count, Facts
from journal.interfaces.game import Game
from journal.interfaces.narration import Narration, told
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.play.commands import Plan
from journal.text.line import CommandLine
from rolls.conditions import ConditionKey
from rolls.dice import Die
from rolls.odds import percent
from rolls.schema import among
from rolls.tables.values import SuggestedCheck


@dataclass(frozen=True)
class Challenge:
    key: str  # One word, as in `/try lock`.
    check: SuggestedCheck
    # Makes the changes that follow a success or a failure, and returns a sentence for each.
    resolve: Callable[[bool], Sequence[Figure]]
    stakes: str = ""  # What a failure costs, in a few words.
    involves: tuple[int, ...] = ()  # The subjects whose pages gain the moment.


class Unrolled(Facts):
    """Stands for the check, under a game that has none to suggest."""

    kind = "unrolled"

    def present(self, text: str) -> Card:
        return Card("roll", text, source="check")


class Trial(Facts):
    kind = "trial"

    check_kind: Annotated[str, among(KINDS)]
    check: dict[str, Any]  # The facts of that kind.
    outcome: tuple[Figure, ...]
    involves: tuple[Count, ...] = ()
    condition: ConditionKey = ""  # One that its failure speaks of, for the player to take.

    @cached_property
    def rolled(self) -> Facts:
        return KINDS[self.check_kind].model_validate(self.check)

    @model_validator(mode="after")
    def _holds_a_check(self) -> Self:
        if self.check_kind == self.kind or self.rolled.present("").form != "roll":
            raise ValueError("Its check should be a roll.")
        return self

    def present(self, text: str) -> Card:
        card = self.rolled.present(text)
        outcome = (CardLine(str(line), tone="story") for line in self.outcome)
        return replace(card, lines=(*outcome, *card.lines))

    def narrate(self, text: str) -> Narration:
        tried = self.rolled.narrate(text)
        if not self.outcome:
            return tried
        outcome = told(self.outcome)
        return replace(tried, paragraphs=outcome) if outcome else Narration()

    def with_changes(self, card: Card, changes: list[Change], game: Game) -> Card:
        # Someone who is met gets a description, which the outcome has told already.
        news = [change for change in changes if change.field != "concept"]
        return self.rolled.with_changes(card, news, game)

    def thrown(self) -> Iterable[Die]:
        return self.rolled.thrown()

    def subjects(self) -> Iterable[int]:
        return [*self.rolled.subjects(), *self.involves]

    def luck(self) -> tuple[float, bool] | None:
        return self.rolled.luck()


def stake(turn: Turn, challenge: Challenge) -> None:
    """Let the challenge hang on the next check that this turn records."""

    def amend(check: Facts) -> Facts:
        succeeded = check.succeeded()
        return Trial(
            check_kind=check.kind,
            check=check.model_dump(mode="json"),
            outcome=tuple(challenge.resolve(succeeded)),
            involves=challenge.involves,
            condition="" if succeeded else challenge.check.condition,
        )

    turn.amend = amend


def plan_challenge(turn: Turn, challenge: Challenge, line: CommandLine) -> Plan:
    plan = turn.game.plan_suggested(turn, turn.game.fit_check(turn, challenge.check), line)
    if plan is None:
        action = line.take_text() or challenge.check.action
        plan = Plan([], lambda: turn.record(Unrolled(), action), action)
    stake(turn, challenge)
    return replace(plan, reading=[*plan.reading, challenge.stakes])


def chance_of(turn: Turn, challenge: Challenge) -> Fraction | None:
    return turn.game.chance_of(turn, turn.game.fit_check(turn, challenge.check))


def or_else(price: str) -> str:
    """A check's stakes, if failing it has a price."""
    return f"or {price}" if price else ""


def offer_to_try(turn: Turn, challenge: Challenge) -> Offer:
    check, chance = turn.game.fit_check(turn, challenge.check), chance_of(turn, challenge)
    label = check.action if chance is None else f"{check.action} · {percent(chance)}"
    if turn.game.prepares_checks:
        setup = turn.game.check_setup(check) | {"challenge": challenge.key}
        return Offer(label, setup=json.dumps(setup), remark=challenge.stakes)
    return Offer(label, f"/try {challenge.key}", remark=challenge.stakes)
