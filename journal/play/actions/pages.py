"""Adding a place, a faction or a thing to the world."""

from functools import partial

from journal.entries.events import define_event
from journal.entries.handover import page_made_by_link
from journal.entries.linking import known_mentions
from journal.entries.names import refuse_taken_name
from journal.ledger.turn import Turn
from journal.models import Entry, Page
from journal.play.commands import Command, Plan, add_command
from journal.text.line import CommandLine
from rolls.names import checked_name

_EXAMPLES = {"place": "Harrow Weir", "faction": "The excise", "thing": "The salt ledger"}


def add_page(turn: Turn, name: str, kind: str, notes: str = "") -> Entry:
    linked = page_made_by_link(turn.campaign, name)
    if linked and linked.kind != kind and not notes:
        turn.watch(linked).kind = kind
        return turn.record_event(f"new_{kind}", linked)
    page = Page(name=checked_name(name), kind=kind, notes=notes)
    refuse_taken_name(turn.campaign, page)
    page.mentions = known_mentions(turn.campaign, notes)
    return turn.record_event(f"new_{kind}", turn.add(page))


def _read(kind: str, turn: Turn, line: CommandLine) -> Plan:
    name = line.take_text()
    return Plan([f"New {kind} in the world"], lambda: add_page(turn, name, kind), name)


for _kind, _example in _EXAMPLES.items():
    define_event(f"new_{_kind}", f"New {_kind}: {{who}}", describes="kind")
    add_command(
        "story",
        Command(
            name=_kind,
            example=_example,
            does=f"Add a {_kind} to the world",
            read=partial(_read, _kind),
        ),
    )
