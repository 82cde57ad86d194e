"""Typed commands. Buttons send the same lines, so both reach the same actions."""

import re
from difflib import get_close_matches

from journal.actions.story import write
from journal.commands import cast, rolls, sheet, skills, story, threads, traits
from journal.commands.base import Command, Plan
from journal.commands.line import Line, split_faces
from journal.turn import Turn, checked_text
from rolls.names import shorten
from rolls.refusal import Refusal

_SHARED = (*sheet.COMMANDS, *cast.COMMANDS, *threads.COMMANDS, *story.COMMANDS)
COMMANDS: dict[str, dict[str, Command]] = {
    rules: {command.name: command for command in (*rolls.COMMANDS, *own, *_SHARED)}
    for rules, own in (("traits", traits.COMMANDS), ("skills", skills.COMMANDS))
}
_NAME = re.compile(r"/([^\s:]*)")


def is_command(text: str) -> bool:
    return text.startswith("/") and not text.startswith("//")


def split_command(text: str) -> tuple[str, str]:
    """The command's name, and the rest of the line."""
    match = _NAME.match(text)
    return (match[1].lower(), text[match.end() :]) if match else ("", text)


def read(turn: Turn, text: str) -> Plan:
    """Understand a line without acting on it. Any real dice at its end go to the turn."""
    if not is_command(text):
        prose = text.removeprefix("/")
        return Plan([], lambda: write(turn, prose))
    name, rest = split_command(text)
    command = COMMANDS[turn.campaign.rules].get(name)
    if command is None:
        raise Refusal(_unknown(turn, name))
    if command.rolls:
        rest, faces = split_faces(rest)
        turn.dice.give(faces)
    line = Line(checked_text(rest).lstrip(" \t"))
    plan = command.read(turn, line)
    if unread := line.label():
        raise Refusal(f"/{name} has no place for “{shorten(unread)}”. Send that by itself.")
    return plan


def _unknown(turn: Turn, name: str) -> str:
    rules = turn.campaign.rules
    if name in COMMANDS["skills"]:
        return (
            f"/{name} is for Skills, and this campaign uses {rules.capitalize()}. "
            "Bring in an opponent with /npc, make a /check, and /hit whoever loses."
        )
    close = get_close_matches(name[:30], COMMANDS[rules], 1)
    guess = f"Did you mean /{close[0]}?" if close else "Type / for the list."
    return (
        f"There is no command /{shorten(name, 30)}. {guess} To begin prose with a slash, type //."
    )
