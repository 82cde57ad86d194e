"""What the composer shows while a line is being typed: how it reads, and ways to go on."""

import re
from dataclasses import dataclass, field

from journal.entries.linking import known_mentions
from journal.entries.names import Named, names_in_play
from journal.ledger.turn import Turn
from journal.models import Page
from journal.play.actions.sentence import choices_in_braces
from journal.play.commands import MOST_CHOICES, Choice, Command, beginning_with, commands_of
from journal.play.naming import cast_choices
from journal.play.reading import is_command, read_line, split_command
from journal.text.line import quoted
from journal.text.mentions import mentioning
from rolls.names import shorten
from rolls.refusal import Refusal

_USUAL = ("ask", "check", "roll", "table", "hit", "npc", "foe", "attack", "scene", "undo")
_LAST_WORD = re.compile(r'(?<!\S)([-+]?)(?:["“]([^"”]*)|([^\s"“”]*))$')
_RECEIVER = re.compile(r'(?:[^"“”]|["“][^"“”]*["”])+ to (.*)')  # Not a “to” within quotes.
_MENTION = re.compile(r"(?:(?<![\w@/])@(?!\s)|\[\[)([^\[\]@\n.,!?;:]{0,40})$")
_IN_BRACES = re.compile(r"\{([^{}\n]{0,40})$")


@dataclass(frozen=True)
class Completion:
    name: str
    hint: str
    replaces: str  # The text just before the caret.
    insert: str
    creates: str = ""  # A command to send as well.


@dataclass
class Preview:
    reading: str = ""
    problem: str = ""
    completions: list[Completion] = field(default_factory=list)
    eager: bool = False  # The word is unfinished, so Enter takes the first completion.


def preview(turn: Turn, text: str, before_caret: str, *, names_only: bool = False) -> Preview:
    """With `names_only`, it offers nothing that would take an action of its own."""
    shown = Preview()
    if is_command(text):
        try:
            plan = read_line(turn, text)
            label = plan.label and f"“{shorten(plan.label)}”"
            shown.reading = " · ".join(filter(None, (*plan.reading, label)))
        except Refusal as refusal:
            shown.problem = str(refusal)
    if mention := _MENTION.search(before_caret[-50:]):
        _complete_mention(turn, shown, mention[0], mention[1])
        if names_only:
            shown.completions = [each for each in shown.completions if not each.creates]
    elif not is_command(before_caret) and (braces := _IN_BRACES.search(before_caret[-50:])):
        typed = braces[1].strip()
        found = beginning_with(typed, choices_in_braces(turn, typed))[:MOST_CHOICES]
        shown.completions = [Completion(c.name, c.hint, braces[0], f"{{{c.name}}}") for c in found]
        shown.eager = bool(typed)
    elif is_command(before_caret) and len(before_caret) < 1000:
        _complete_command(turn, shown, before_caret)
    return shown


def _complete_command(turn: Turn, shown: Preview, typed: str) -> None:
    name, rest = split_command(typed)
    known = commands_of(turn.game)
    if not rest:
        shown.completions = [
            Completion(command.usage, command.does, typed, f"/{command.name} ")
            for command in sorted(known.values(), key=lambda c: c.name not in _USUAL)
            if command.name.startswith(name)
        ]
        shown.eager = name not in known
        if shown.completions and shown.eager:
            shown.problem = ""
    elif name in known and ":" not in rest:
        shown.completions = _options(turn, known[name], rest)[:MOST_CHOICES]


def _options(turn: Turn, command: Command, rest: str) -> list[Completion]:
    if command.has_receiver and (receiver := _RECEIVER.fullmatch(rest)):
        return _receivers(turn, receiver[1])
    last = _LAST_WORD.search(rest)
    if command.several_options and last:
        replaces, sign, typed = last[0], last[1], last[2] or last[3] or ""
        if not replaces and rest.strip():
            return []
    else:
        replaces, sign = rest.lstrip(), ""
        typed = replaces.lstrip('"“')
    try:
        choices = list(command.choices(turn)) if command.choices else []
        choices += command.search(turn, typed) if command.search else ()
    except Refusal:
        return []
    return [
        Completion(choice.name, choice.hint, replaces, f"{sign or choice.sign}{_word(choice)} ")
        for choice in beginning_with(typed, choices)
        if choice.sign or not sign
    ]


def _receivers(turn: Turn, replaces: str) -> list[Completion]:
    others = turn.campaign.characters.in_play().exclude(number=turn.hero.number)
    found = cast_choices(turn, replaces.lstrip('"“'), others)
    return [Completion(choice.name, choice.hint, replaces, f"{_word(choice)} ") for choice in found]


def _word(choice: Choice) -> str:
    return choice.name if re.fullmatch(r"\w[\w-]*", choice.name) else quoted(choice.name)


def _complete_mention(turn: Turn, shown: Preview, replaces: str, typed: str) -> None:
    names = map(Named._make, reversed(names_in_play(turn.campaign)))
    found = beginning_with(typed, names)[:MOST_CHOICES]
    shown.completions = [Completion(c.name, "", replaces, mentioning(c.name)) for c in found]
    whole = bool(found and known_mentions(turn.campaign, mentioning(typed)))
    shown.eager = bool(found) and not whole
    name = typed.strip()
    if name and not whole and len(name.split()) <= 4 and (len(name) > 3 or not found):
        lines = {"New NPC": f"/npc {quoted(name)}"} if "npc" in commands_of(turn.game) else {}
        lines |= {f"New {kind}": f"/{kind} {name}" for kind in Page.Kind.values}
        shown.completions += [
            Completion(name, hint, replaces, mentioning(name), line) for hint, line in lines.items()
        ]
