"""Recording something that happened without dice."""

from characters.models import Character
from journal.facts.events import Event
from journal.models import Clock, Entry, Thread
from journal.turn import Turn, who


def happened(
    turn: Turn,
    event: str,
    subject: Character | Thread | Clock,
    note: str = "",
    *,
    meter: tuple[int, int] | None = None,
    **words: str,
) -> Entry:
    return turn.record(Event(event=event, who=who(subject), meter=meter, **words), note)
