"""Where the story stands, for a player who has been away."""

from typing import Any

from django.db.models import QuerySet

from characters.figures import Figure, define_figures, figure, words
from journal.entries.previously import sessions_last_played, to_recall
from journal.entries.story import RecapLine, SceneStart, SessionStart
from journal.ledger.turn import Turn
from journal.models import Appearance, Clock, Entry
from journal.play.guides import GUIDES, map_panel
from solorpg.queries import first, prepared, prepared_rows

_MOST_CLOCKS = 3
_MOST_THREADS = 6

define_figures({"named_clock": "{text} {0}/{1}", "and_more": "and {0} more"})


def session_start(turn: Turn) -> SessionStart:
    sessions = sessions_last_played(turn.campaign, 2)
    return SessionStart(recap=_recap(turn, sessions), recalled=to_recall(turn.campaign, sessions))


def _recap(turn: Turn, sessions: list[int]) -> tuple[RecapLine, ...]:
    scene = first(turn.campaign.adopt(_last_scene(turn.campaign.pk)))
    place = map_panel(turn)
    pressing = [urgent for guide in GUIDES for urgent in guide.pressing(turn)]
    for clock in _live_clocks(turn, sessions):
        pressing.append(figure("named_clock", clock.filled, clock.segments, text=clock.name))
    lines: list[tuple[str, list[Figure]]] = [
        ("scene", [words(scene.card().title)] if scene and scene.text else []),
        ("where", [words(place.title)] if place and place.label == "Map" else []),
        ("company", [words(npc.name) for npc in turn.stage if not npc.sheet.has_fallen]),
        ("pressing", pressing),
        ("threads", _threads(turn)),
    ]
    for player in sorted(turn.players, key=lambda player: player is not turn.hero):
        about = "playing" if player is turn.hero else "companion"
        lines.append((about, [words(player.name), *player.sheet.recap()]))
    return tuple(RecapLine(about=about, figures=tuple(shown)) for about, shown in lines if shown)


def _live_clocks(turn: Turn, sessions: list[int]) -> list[Clock]:
    """Those that have moved lately and have yet to run out, the nearest to that first."""
    running = [clock for clock in turn.clocks() if clock.filled < clock.segments]
    numbers = tuple(clock.number for clock in running)
    moved = {number for (number,) in _appearing(turn.campaign.pk, numbers, tuple(sessions))}
    live = [clock for clock in running if clock.number in moved]
    return sorted(live, key=lambda clock: clock.segments - clock.filled)[:_MOST_CLOCKS]


def _threads(turn: Turn) -> list[Figure]:
    threads = [words(thread.name) for thread in turn.threads()]
    older = len(threads) - _MOST_THREADS
    return [*threads[older:], figure("and_more", older)] if older > 0 else threads


@prepared
def _last_scene(campaign_id: int) -> QuerySet[Entry]:
    return Entry.objects.in_story().filter(campaign=campaign_id, kind=SceneStart.kind).reverse()[:1]


@prepared_rows
def _appearing(
    campaign_id: int, subjects: tuple[int, ...], sessions: tuple[int, ...]
) -> QuerySet[Appearance, Any]:
    appearances = Appearance.objects.filter(campaign=campaign_id, subject__in=subjects)
    return appearances.filter(entry__session__in=sessions).values_list("subject")
