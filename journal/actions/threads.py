"""Threads and clocks."""

from typing import Literal

from journal.actions.cast import known_npcs
from journal.actions.events import happened
from journal.facts.rolls import Pick
from journal.models import Clock, Entry, Thread
from journal.models.world import CLOCK_SEGMENTS
from journal.turn import Turn, who
from rolls.names import checked_name
from rolls.refusal import Refusal


def open_thread(turn: Turn, name: str) -> Entry:
    return happened(turn, "open_thread", turn.add(Thread(name=checked_name(name, "thread"))))


def set_status(turn: Turn, subject: Thread | Clock, status: str, note: str = "") -> Entry:
    subject.status = status
    return happened(turn, status, subject, note)


def rename(turn: Turn, subject: Thread | Clock, name: str) -> Entry:
    was, subject.name = subject.name, checked_name(name)
    if subject.name == was:
        raise Refusal("That is already its name. Type the new one.")
    return happened(turn, "rename", subject, was=was)


def start_clock(turn: Turn, name: str, segments: int = 6, filled: int = 0) -> Entry:
    if segments not in CLOCK_SEGMENTS:
        raise Refusal(f"A clock has from {CLOCK_SEGMENTS[0]} to {CLOCK_SEGMENTS[-1]} segments.")
    clock = Clock(name=checked_name(name, "clock's name"), segments=segments)
    turn.add(clock).filled = min(filled, segments)
    return _show(turn, "start_clock", clock)


def tick(turn: Turn, clock: Clock, by: int = 1, note: str = "") -> Entry:
    filled = max(0, min(clock.segments, clock.filled + by))
    if filled == clock.filled:
        advice = " Close it, or wind it back with -1." * (filled == clock.segments)
        raise Refusal(f"“{clock.name}” stays at {filled} of {clock.segments}.{advice}")
    clock.filled = filled
    return _show(turn, "tick", clock, note)


def pick(turn: Turn, among: Literal["thread", "npc"], label: str = "") -> Entry:
    """Something to turn to when stuck."""
    subjects = turn.threads() if among == "thread" else known_npcs(turn.campaign)
    choices = [who(subject) for subject in subjects]
    if not choices:
        none = "no open thread" if among == "thread" else "nobody"
        raise Refusal(f"There is {none} to pick yet. Add one with /{among}.")
    roll = turn.dice.roll(len(choices))
    return turn.record(Pick(among=among, dice=roll, picked=choices[roll[0].face - 1]), label)


def _show(turn: Turn, event: str, clock: Clock, note: str = "") -> Entry:
    state = f"{clock.filled} of {clock.segments}" + ": time is up" * (
        clock.filled == clock.segments
    )
    return happened(turn, event, clock, note, meter=(clock.filled, clock.segments), detail=state)
