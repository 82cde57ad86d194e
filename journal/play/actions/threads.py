"""Opening a thread, and ending, reopening or renaming a thread or clock."""

from collections.abc import Callable, Iterable
from functools import partial

from characters.inputs import PhraseField
from journal.entries.events import define_event
from journal.entries.names import numbers_called
from journal.interfaces.tracked import kind_of
from journal.ledger.turn import Turn
from journal.models import Clock, Entry, Thread
from journal.play.actions.correcting import rename
from journal.play.commands import Choice, Command, Done, Plan, add_command
from journal.play.forms import ActionForm, sent_as
from journal.play.naming import take_subject
from journal.text.line import CommandLine
from rolls.names import checked_name
from rolls.refusal import Refusal

Plot = Thread | Clock
Among = Callable[[Turn], list[Plot]]

define_event("open_thread", "New thread: {who}")
define_event("closed", "Closed: {who}", describes="status")
define_event("abandoned", "Abandoned: {who}", describes="status")
define_event("open", "Reopened: {who}", describes="status")


def namesake(turn: Turn, name: str) -> Plot | None:
    """The thread or clock of this name, running or ended."""
    for number in numbers_called(turn.campaign, name, mentionable=False):
        if plot := turn.find(Thread, number) or turn.find(Clock, number):
            return plot
    return None


def already_there(plot: Plot) -> Refusal:
    advice = "Give this one another name"
    if plot.status != "open":
        advice += ", or take that one up again with /reopen"
    return Refusal(f"There is already a {kind_of(plot).key} called “{plot.name}”. {advice}.")


def open_thread(turn: Turn, name: str) -> Entry:
    name = checked_name(name, "thread")
    if other := namesake(turn, name):
        raise already_there(other)
    return turn.record_event("open_thread", turn.add(Thread(name=name)))


def set_status(turn: Turn, plot: Plot, status: str, note: str = "") -> Entry:
    if plot.status == status:
        raise Refusal(f"“{plot}” is already {status}.")
    plot.status = status
    return turn.record_event(status, plot, note)


def _running(turn: Turn) -> list[Plot]:
    return [*turn.threads(), *turn.clocks()]


def _ended(turn: Turn) -> list[Plot]:
    return [*turn.threads("closed"), *turn.threads("abandoned"), *turn.clocks("closed")]


def _open_threads(turn: Turn) -> list[Plot]:
    return [*turn.threads()]


def _read_thread(turn: Turn, line: CommandLine) -> Plan:
    name = checked_name(line.take_text(), "thread")
    return Plan(["New thread"], lambda: open_thread(turn, name), name)


def _read_status(status: str, among: Among, what: str, turn: Turn, line: CommandLine) -> Plan:
    plot = take_subject(line, among(turn), what)
    note = line.take_note()
    return Plan([plot.name, f"now {status}"], lambda: set_status(turn, plot, status, note), note)


def _read_rename(turn: Turn, line: CommandLine) -> Plan:
    plot = take_subject(line, _running(turn), "open thread or clock")
    name = checked_name(line.take_text(), "new name")
    return Plan([f"“{plot.name}” becomes"], lambda: rename(turn, plot, name), name)


def _choices(among: Among, turn: Turn) -> Iterable[Choice]:
    return [Choice(plot.name, kind_of(plot).key) for plot in among(turn)]


@sent_as("thread")
class ThreadForm(ActionForm):
    name = PhraseField(label="Thread")

    def act(self, turn: Turn) -> Done:
        return open_thread(turn, self.cleaned_data["name"])


add_command(
    "plots",
    Command(name="thread", example="Who sold me out?", does="Open a thread", read=_read_thread),
)
for _name, _does, _status, _among, _what in (
    ("close", "Close a thread or clock", "closed", _running, "open thread or clock"),
    ("reopen", "Open it again", "open", _ended, "ended thread or clock"),
    ("abandon", "Give a thread up", "abandoned", _open_threads, "open thread"),
):
    add_command(
        "plots",
        Command(
            name=_name,
            example="sold",
            does=_does,
            read=partial(_read_status, _status, _among, _what),
            choices=partial(_choices, _among),
        ),
    )
add_command(
    "plots",
    Command(
        name="rename",
        example="excise: The tide",
        does="Rename a thread or clock",
        read=_read_rename,
        choices=partial(_choices, _running),
    ),
)
