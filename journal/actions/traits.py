"""The Traits check."""

from dataclasses import dataclass
from itertools import chain

from journal.facts.checks import TraitsCheck, explain_edge
from journal.models import Entry
from journal.turn import Turn, who
from rolls import traits
from rolls.names import fold
from rolls.odds import percent
from rolls.refusal import Refusal

MAX_REASONS = 30


@dataclass
class Attempt:
    difficulty: int = traits.DIFFICULTIES["medium"]
    reasons_for: tuple[str, ...] = ()
    reasons_against: tuple[str, ...] = ()
    on_failure: str = ""

    def __post_init__(self) -> None:
        if self.difficulty not in traits.DIFFICULTY_RANGE:
            raise Refusal("A difficulty goes from 2 to 12. Easy is 3, Medium 7 and Very hard 11.")
        refuse_too_many(len(self.reasons_for) + len(self.reasons_against))
        self.reasons_for, self.reasons_against = map(_each_once, self.sides)

    @property
    def sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.reasons_for, self.reasons_against

    def edge(self, turn: Turn) -> int:
        counts = len(self.reasons_for), len(self.reasons_against)
        return traits.edge(*counts, knocked_out=turn.hero.knocked_out)

    def describe(self, turn: Turn) -> list[str]:
        edge = self.edge(turn)
        return [
            traits.difficulty_name(self.difficulty),
            explain_edge(edge, self.reasons_for, self.reasons_against, turn.hero.knocked_out),
            f"{percent(traits.chance_of_success(self.difficulty, edge))} chance",
        ]


def check(turn: Turn, attempt: Attempt, action: str = "") -> Entry:
    edge = attempt.edge(turn)
    facts = TraitsCheck(
        who=who(turn.hero),
        difficulty=attempt.difficulty,
        reasons_for=attempt.reasons_for,
        reasons_against=attempt.reasons_against,
        knocked_out=turn.hero.knocked_out,
        edge=edge,
        chance=traits.chance_of_success(attempt.difficulty, edge),
        result=traits.check(turn.dice, attempt.difficulty, edge),
        traits_used=tuple(sorted(traits_in_play(turn) & {*chain(*attempt.sides)})),
        on_failure=attempt.on_failure,
    )
    return turn.record(facts, action)


def attempted(turn: Turn, facts: TraitsCheck) -> Attempt:
    """The same again, less any trait that has since been lost or has left the scene."""
    gone = set(facts.traits_used) - traits_in_play(turn)
    pro, con = (
        tuple(reason for reason in side if reason not in gone)
        for side in (facts.reasons_for, facts.reasons_against)
    )
    return Attempt(facts.difficulty, pro, con, facts.on_failure)


def traits_in_play(turn: Turn) -> set[str]:
    return {text for character in (turn.hero, *turn.stage) for text in character.trait_texts}


def refuse_too_many(reasons: int) -> None:
    if reasons > MAX_REASONS:
        raise Refusal(f"A check can have {MAX_REASONS} reasons. They never stack, so use fewer.")


def _each_once(reasons: tuple[str, ...]) -> tuple[str, ...]:
    return tuple({fold(reason): reason for reason in reasons}.values())
