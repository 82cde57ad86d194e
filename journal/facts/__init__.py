"""The kinds of entry. Each holds its own facts, and presents itself as a card."""

from journal.facts.base import Facts, Who
from journal.facts.checks import Milestone, SkillsCheck, TraitsCheck
from journal.facts.events import Event
from journal.facts.fights import Fight
from journal.facts.rolls import Consequence, DiceRoll, OracleRoll, Pick, TableRoll
from journal.facts.story import Erased, Illustration, Prose, SceneStart, SessionStart

__all__ = ["KINDS", "Facts", "Who"]

KINDS: dict[str, type[Facts]] = {
    facts.kind: facts
    for facts in (
        *(Prose, SceneStart, SessionStart, Illustration, Erased, Event),
        *(OracleRoll, DiceRoll, TableRoll, Pick, Consequence),
        *(TraitsCheck, SkillsCheck, Milestone, Fight),
    )
}
