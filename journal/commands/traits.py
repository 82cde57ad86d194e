"""The commands that only a Traits campaign has."""

from collections.abc import Iterable

from journal.actions import traits as actions
from journal.commands.base import Choice, Command, Plan
from journal.commands.line import Line
from journal.facts.checks import TraitsCheck
from journal.turn import Turn
from rolls.names import checked_name, find, matching
from rolls.refusal import Refusal
from rolls.skills import SKILLS
from rolls.traits import DIFFICULTIES, difficulty_name


def _check(turn: Turn, line: Line) -> Plan:
    if skill := line.take(SKILLS):
        raise Refusal(
            f"{skill.capitalize()} is a skill, and this campaign uses Traits. "
            "Give a difficulty instead: /check hard Pick the lock"
        )
    difficulty, reasons = None, dict[int, list[str]]({1: [], -1: []})
    while True:
        word = line.peek()
        if word.sign and word.text:
            if word.number is not None:
                raise Refusal("Traits checks have no modifiers. Name a reason, like +smuggler.")
            reasons[word.sign].append(_reason(turn, word.text))
            actions.refuse_too_many(len(reasons[1]) + len(reasons[-1]))
            line.skip(word)
        elif difficulty is None and (name := line.take(DIFFICULTIES)):
            difficulty = DIFFICULTIES[name]
        elif difficulty is None and word.number is not None:
            difficulty = line.take_number()
        else:
            break
    difficulty = DIFFICULTIES["medium"] if difficulty is None else difficulty
    attempt = actions.Attempt(difficulty, tuple(reasons[1]), tuple(reasons[-1]))
    return _plan(turn, attempt, line.label())


def _again(turn: Turn, line: Line) -> Plan:
    entry = turn.last_of(TraitsCheck.kind)
    if entry is None or not isinstance(entry.facts, TraitsCheck):
        raise Refusal("There is no check to repeat yet. Make one with /check.")
    return _plan(turn, actions.attempted(turn, entry.facts), line.label() or entry.text)


def _plan(turn: Turn, attempt: actions.Attempt, action: str) -> Plan:
    return Plan(attempt.describe(turn), lambda: actions.check(turn, attempt, action), action)


def _reason(turn: Turn, typed: str) -> str:
    """A trait of the character or of an NPC in the scene, or else a circumstance."""
    found = matching(typed, sorted(actions.traits_in_play(turn)))
    return find(typed, found, "trait") if found else checked_name(typed, "reason")


def _choices(turn: Turn) -> Iterable[Choice]:
    yield from (Choice(name, difficulty_name(number)) for name, number in DIFFICULTIES.items())
    for character in (turn.hero, *turn.stage):
        for text in character.trait_texts:
            yield Choice(text, character.name, "+" if character is turn.hero else "-")


COMMANDS = (
    Command(
        "check",
        "hard +smuggler -darkness Cut the net",
        "Make a check, with reasons for and against",
        _check,
        _choices,
        rolls=True,
        several_options=True,
    ),
    Command("again", "", "Repeat the last check", _again, rolls=True),
)
