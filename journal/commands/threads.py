"""Commands for threads and clocks."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from journal.actions import threads
from journal.commands.base import Choice, Command, Plan
from journal.commands.line import Line
from journal.commands.naming import take_subject
from journal.models import Clock, Thread
from journal.turn import Turn
from rolls.names import checked_name
from rolls.refusal import Refusal

Among = Callable[[Turn], list[Thread | Clock]]


def _running(turn: Turn) -> list[Thread | Clock]:
    return [*turn.threads(), *turn.clocks()]


def _ended(turn: Turn) -> list[Thread | Clock]:
    return [*turn.threads("closed"), *turn.threads("abandoned"), *turn.clocks("closed")]


def _threads(turn: Turn) -> list[Thread | Clock]:
    return [*turn.threads()]


def _clocks(turn: Turn) -> list[Thread | Clock]:
    return [*turn.clocks()]


def _thread(turn: Turn, line: Line) -> Plan:
    name = checked_name(line.label(), "thread")
    return Plan(["New thread"], lambda: threads.open_thread(turn, name), name)


def _clock(turn: Turn, line: Line) -> Plan:
    given = line.take_number()
    segments, name = 6 if given is None else given, checked_name(line.label(), "clock's name")
    reading = [f"New clock of {segments} segments"]
    return Plan(reading, lambda: threads.start_clock(turn, name, segments), name)


def _set(status: str, among: Among, what: str, turn: Turn, line: Line) -> Plan:
    subject = take_subject(line, among(turn), what)
    note = line.label()
    reading = [subject.name, f"now {status}"]
    return Plan(reading, lambda: threads.set_status(turn, subject, status, note), note)


def _rename(turn: Turn, line: Line) -> Plan:
    subject = take_subject(line, _running(turn), "open thread or clock")
    name = checked_name(line.label(), "new name")
    return Plan([f"“{subject.name}” becomes"], lambda: threads.rename(turn, subject, name), name)


def _tick(turn: Turn, line: Line) -> Plan:
    unnamed = line.peek().sign and line.peek().number is not None
    clock = take_subject(Line("") if unnamed else line, turn.clocks(), "running clock")
    given = line.take_number(signed=True)
    by, note = 1 if given is None else given, line.label()
    reading = [clock.name, f"{clock.filled} of {clock.segments}, {by:+}"]
    return Plan(reading, lambda: threads.tick(turn, clock, by, note), note)


def _pick(turn: Turn, line: Line) -> Plan:
    word = line.take(("thread", "npc"))
    if not word:
        raise Refusal("Say what to pick: /pick thread or /pick npc.")
    among: Literal["thread", "npc"] = "thread" if word == "thread" else "npc"
    label = line.label()
    return Plan([f"A random {word}"], lambda: threads.pick(turn, among, label), label)


def _names(among: Among) -> Callable[[Turn], Iterable[Choice]]:
    return lambda turn: [Choice(s.name, type(s).__name__.lower()) for s in among(turn)]


COMMANDS = (
    Command("thread", "Who sold me out?", "Open a thread", _thread),
    *(
        Command(name, "sold", does, partial(_set, status, among, what), _names(among))
        for name, does, status, among, what in (
            ("close", "Close a thread or clock", "closed", _running, "open thread or clock"),
            ("reopen", "Open it again", "open", _ended, "ended thread or clock"),
            ("abandon", "Give a thread up", "abandoned", _threads, "open thread"),
        )
    ),
    Command("clock", "6 The excise men", "Start a clock of 4 to 12 segments", _clock),
    Command("tick", "excise", "Tick a clock; add -1 to wind it back", _tick, _names(_clocks)),
    Command("rename", "excise: The tide", "Rename a thread or clock", _rename, _names(_running)),
    Command(
        "pick",
        "npc",
        "A random open thread or known NPC",
        _pick,
        lambda turn: [Choice("thread"), Choice("npc")],
        rolls=True,
    ),
)
