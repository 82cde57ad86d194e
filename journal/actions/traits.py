"""The Traits check."""

from dataclasses import dataclass

from journal.facts.checks import TraitsCheck, explain_edge
from journal.models import Entry
from journal.turn import Turn, who
from rolls import traits
from rolls.odds import percent
from rolls.refusal import Refusal


@dataclass(frozen=True)
class Attempt:
    difficulty: int = traits.DIFFICULTIES["medium"]
    reasons_for: tuple[str, ...] = ()
    reasons_against: tuple[str, ...] = ()
    on_failure: str = ""

    def __post_init__(self) -> None:
        if self.difficulty not in traits.DIFFICULTY_RANGE:
            raise Refusal("A difficulty goes from 2 to 12. Easy is 3, Medium 7 and Very hard 11.")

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
        on_failure=attempt.on_failure,
    )
    return turn.record(facts, action)


def attempted(facts: TraitsCheck) -> Attempt:
    return Attempt(facts.difficulty, facts.reasons_for, facts.reasons_against, facts.on_failure)
