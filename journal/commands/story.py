"""Commands for the journal itself: scenes, sessions, pages, undo and help."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from journal import undo
from journal.actions import story
from journal.commands.base import Command, Plan
from journal.commands.line import Line
from journal.facts.story import SessionStart
from journal.linking import add_page
from journal.models import Campaign, Entry, Page
from journal.outcome import Outcome
from journal.turn import Turn

_ASK_TITLE = "type a title, or send it without one"


def _scene(turn: Turn, line: Line) -> Plan:
    title = line.label()
    return Plan(
        ["New scene", _ASK_TITLE * (not title)], lambda: story.start_scene(turn, title), title
    )


def _session(turn: Turn, line: Line) -> Plan:
    title = line.label()
    return Plan(
        ["New session", _ASK_TITLE * (not title)], lambda: story.start_session(turn, title), title
    )


def _page(kind: str, turn: Turn, line: Line) -> Plan:
    name = line.label()
    return Plan([f"New {kind} in the world"], lambda: add_page(turn.campaign, name, kind), name)


def _step(step: Callable[[Campaign], Entry], done: str, turn: Turn, line: Line) -> Plan:
    def run() -> Outcome:
        entry = step(turn.campaign)
        deleted = " (which is in the trash)" * bool(entry.trashed_at)
        back = ("Redo", {"form": "write", "text": "/redo"}) if step is undo.undo else None
        outcome = Outcome(stepped=entry, notice=f"{done}: {entry}{deleted}", way_back=back)
        if not _ends_the_log(turn.campaign, entry):
            return replace(outcome, redraw=True)
        return replace(outcome, removed=entry) if back else replace(outcome, added=entry)

    return Plan([f"{step.__name__.capitalize()} one entry"], run)


def _ends_the_log(campaign: Campaign, entry: Entry) -> bool:
    """Whether the entry comes or goes at the foot of the page, and takes no session with it."""
    if entry.trashed_at or not entry.session or entry.session.trashed_at:
        return False
    return entry.kind != SessionStart.kind and not campaign.entries.on_page().after(entry).exists()


def _help(turn: Turn, line: Line) -> Plan:
    return Plan(["Commands and shortcuts"], lambda: Outcome(open_help=True))


COMMANDS = (
    Command("scene", "The mill", "Start a scene", _scene),
    Command("session", "Downriver", "Start a session, with a recap", _session),
    *(
        Command(kind, example, f"Add a {kind} to the world", partial(_page, kind))
        for kind, example in zip(
            Page.Kind.values, ("Harrow Weir", "The excise", "The salt ledger"), strict=True
        )
    ),
    Command("undo", "", "Take back the newest entry", partial(_step, undo.undo, "Undone")),
    Command("redo", "", "Bring it back, with the same dice", partial(_step, undo.redo, "Redone")),
    Command("help", "", "List the commands and shortcuts", _help),
)
