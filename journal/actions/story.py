"""Writing, and starting scenes and sessions."""

from journal.facts.story import Prose, SceneStart, SessionStart
from journal.models import Entry
from journal.turn import Turn
from rolls.names import checked_name
from rolls.refusal import Refusal


def write(turn: Turn, text: str) -> Entry:
    if not text.strip():
        raise Refusal("Write something first, or type / for the commands.")
    return turn.record(Prose(), text)


def start_scene(turn: Turn, title: str = "") -> Entry:
    turn.campaign.stage = {}
    return turn.record(SceneStart(), optional_title(title))


def start_session(turn: Turn, title: str = "") -> Entry:
    facts = SessionStart(recap=recap(turn))
    session = turn.new_session(optional_title(title))
    session.exists = False
    turn.watch(session).exists = True
    return turn.record(facts, session.title)


def recap(turn: Turn) -> tuple[tuple[str, str], ...]:
    """Where the story stands, for a player who has been away."""
    scene = turn.campaign.entries.in_story().filter(kind=SceneStart.kind).last()
    lines = [
        ("Last scene", [scene.card().title] if scene else []),
        ("With", [npc.name for npc in turn.stage]),
        ("Still open", [thread.name for thread in turn.threads()]),
        ("Clocks", [f"{clock.name} {clock.filled}/{clock.segments}" for clock in turn.clocks()]),
    ]
    for player in turn.players:
        state = (
            f"Endurance {player.endurance}/{player.full_endurance}" + ", K.O." * player.knocked_out
        )
        summary = turn.campaign.sheets.summary(player)
        lines.append(("Playing" if player is turn.hero else "And", [player.name, state, summary]))
    return tuple((label, " · ".join(filter(None, parts))) for label, parts in lines if any(parts))


def optional_title(title: str) -> str:
    return checked_name(title, "title") if title.strip() else ""
