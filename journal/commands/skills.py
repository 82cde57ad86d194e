"""The commands that only a Skills campaign has."""

from collections.abc import Iterable
from functools import partial

from characters.models import Character
from journal.actions import cast, fights
from journal.actions import skills as actions
from journal.commands.base import Choice, Command, Plan
from journal.commands.cast import name_and_options, read_traits
from journal.commands.line import Line
from journal.commands.naming import take_subject
from journal.facts.checks import SkillsCheck
from journal.turn import Turn
from rolls.examples import EXAMPLE_TASKS
from rolls.fights import ATTACK_STATS
from rolls.names import either
from rolls.odds import percent
from rolls.refusal import Refusal
from rolls.skills import DCS, SKILLS, STATS
from rolls.tables.values import Foe

_STAT_WORDS = {word: stat for stat, name in STATS.items() for word in (stat, name.lower())}


def _take_stat(line: Line) -> str:
    return _STAT_WORDS.get(line.take(_STAT_WORDS), "")


def _take_foe(turn: Turn, line: Line) -> Character:
    """Where one foe stands among bystanders, it need not be named."""
    standing = turn.opponents
    if not standing:
        raise Refusal("There is nobody standing against you. Bring in a foe: /foe Ghoul 2")
    if not line.peek().text:
        standing = [npc for npc in standing if npc.role == Character.Role.FOE] or standing
    return take_subject(line, standing, "foe in the scene")


def _attempt(turn: Turn, line: Line, skill: str, *, fleeing: bool = False) -> Plan:
    stat, dc, foe = "", None, None
    while True:
        word = line.peek()
        if word.sign and word.text:
            raise Refusal("Skill checks take no modifiers or advantage. Choose another DC instead.")
        if not stat and (stat := _take_stat(line)):
            continue
        if dc is None and (word.number is not None or line.take(["dc"])):
            dc = line.take_number()
        elif foe is None and not fleeing and line.take(["vs", "vs."]):
            foe = _take_foe(turn, line)
        else:
            break
    stat, dc = stat or SKILLS[skill].default_stat, min(DCS) if dc is None else dc
    return _plan(turn, actions.Attempt(skill, stat, dc, foe, fleeing), line.label())


def _plan(turn: Turn, attempt: actions.Attempt, action: str) -> Plan:
    example = "" if action else EXAMPLE_TASKS[attempt.skill].get(attempt.dc, "")
    reading = [*attempt.describe(turn), example and f"like “{example}”"]
    return Plan(reading, lambda: actions.check(turn, attempt, action), action)


def _check(turn: Turn, line: Line) -> Plan:
    if not (skill := line.take(SKILLS)):
        raise Refusal(f"This campaign uses Skills, so a check starts with {either(SKILLS)}.")
    return _attempt(turn, line, skill)


def _again(turn: Turn, line: Line) -> Plan:
    entry = turn.last_of(SkillsCheck.kind)
    if entry is None or not isinstance(entry.facts, SkillsCheck):
        raise Refusal("There is no check to repeat yet. Make one with /check.")
    return _plan(turn, actions.attempted(turn, entry.facts), line.label() or entry.text)


def _flee(turn: Turn, line: Line) -> Plan:
    return _attempt(turn, line, "athletics", fleeing=True)


def _fight(on: bool, turn: Turn, line: Line) -> Plan:
    stat = _take_stat(line)
    foe = _take_foe(turn, line)
    stat = stat or _take_stat(line) or fights.best_stat(turn.hero)
    fights.refuse_if_unable(turn, foe, stat)
    label = line.label()
    reading = [
        f"{'Fight on' if on else 'One exchange'} with {foe.name}",
        f"{stat.capitalize()} {turn.hero.stat(stat)}",
        f"{percent(fights.chance_to_win(turn, foe, stat))} to win",
    ]
    return Plan(reading, lambda: fights.fight(turn, foe, stat, label, on=on), label)


def _foe(turn: Turn, line: Line) -> Plan:
    name, options, traits = name_and_options(line, 2)
    if not name:
        raise Refusal("Give the foe a name and a Level, and an AC if you like: /foe Ghoul 2 7")
    level, *ac = map(int, options or ["1"])
    foe = cast.make_foe(turn, Foe(name, level, ac[0] if ac else None), read_traits(traits))
    odds = percent(fights.chance_to_win(turn, foe, fights.best_stat(turn.hero)))
    reading = [f"{foe.name} joins the scene", turn.campaign.sheets.summary(foe), f"{odds} to win"]
    return Plan(reading, lambda: cast.join(turn, foe))


def _milestone(turn: Turn, line: Line) -> Plan:
    label = line.label()
    return Plan(
        [f"Roll {len(turn.hero.marks)} Marks"], lambda: actions.milestone(turn, label), label
    )


def _raise(turn: Turn, line: Line) -> Plan:
    if not (stat := _take_stat(line)):
        raise Refusal(f"Say which stat to raise: {either(STATS)}.")
    note = line.label()
    return Plan([f"Raise {STATS[stat]}"], lambda: actions.raise_stat(turn, stat, note), note)


def _stat_choices(turn: Turn) -> Iterable[Choice]:
    return [Choice(stat, f"{name} {turn.hero.stat(stat)}") for stat, name in STATS.items()]


def _foe_choices(turn: Turn) -> Iterable[Choice]:
    yield from (Choice(foe.name, turn.campaign.sheets.summary(foe)) for foe in turn.opponents)
    yield from (Choice(*attack) for attack in ATTACK_STATS.items())


def _check_choices(turn: Turn) -> Iterable[Choice]:
    yield from (Choice(skill, f"rank {turn.hero.rank(skill)}") for skill in SKILLS)
    yield from _stat_choices(turn)
    yield from (Choice(str(dc), name) for dc, name in DCS.items())
    yield from (Choice(foe.name, "after “vs”") for foe in turn.opponents)


COMMANDS = (
    Command(
        "check",
        "thievery dex 13 Pick the lock",
        "Make a check; add “vs ghoul” to gain advantage on a foe",
        _check,
        _check_choices,
        rolls=True,
        several_options=True,
    ),
    Command("again", "", "Repeat the last check", _again, rolls=True),
    Command("foe", "Ghoul 2 7", "A foe of that Level and AC joins the scene", _foe),
    *(
        Command(name, "ghoul dex", does, partial(_fight, on), _foe_choices, True, True)
        for name, does, on in (
            ("attack", "One exchange of blows", False),
            ("fight", "Fight on, until one falls or you are a hit from K.O.", True),
        )
    ),
    Command("flee", "", "Run: an Athletics check", _flee, _stat_choices, rolls=True),
    Command("raise", "dex", "Raise a stat after a new Level", _raise, _stat_choices),
    Command("milestone", "", "Roll the Marks", _milestone, rolls=True),
)
