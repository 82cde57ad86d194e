"""The oracle and free dice."""

from journal.facts.rolls import DiceRoll, OracleRoll
from journal.models import Entry
from journal.turn import Turn
from rolls import oracle
from rolls.expressions import Expression


def ask(turn: Turn, question: str, reading: oracle.Reading = "ask", likelihood: int = 0) -> Entry:
    facts = OracleRoll(
        reading=reading,
        likelihood=likelihood,
        answer=oracle.ask(turn.dice, reading, likelihood),
        chance_of_yes=oracle.chance_of_yes(likelihood),
    )
    return turn.record(facts, question)


def roll_dice(turn: Turn, expression: Expression, label: str = "") -> Entry:
    rolled = expression.roll(turn.dice)
    if expression.explodes:
        turn.dice.spare()
    facts = DiceRoll(notation=expression.text, dice=rolled.dice, total=rolled.total)
    return turn.record(facts, label)
