"""Progress tracks: threads with a rank, ticks and an ending roll."""

from characters.models import Character
from journal.entries.names import free_name
from journal.ledger.turn import Turn
from journal.models import Thread
from journal.play.actions.cast import send_off
from journal.play.actions.threads import already_there, namesake
from rolls.games.formulas import within
from rolls.games.parts import Rank
from rolls.games.rules import FULL_TRACK, Rules, TrackKind
from rolls.names import checked_name, fold


def open_tracks(turn: Turn, kind: str = "") -> list[Thread]:
    """The newest first."""
    tracks = (thread for thread in reversed(turn.threads()) if thread.track)
    return [track for track in tracks if not kind or fold(track.track) == fold(kind)]


def open_track(turn: Turn, kind: TrackKind, rank: str, name: str) -> Thread:
    """One may have the name of another that is over, as a second fight with wolves does."""
    track = Thread(
        name=checked_name(name, f"{kind.name.lower()}’s name"), track=kind.name, rank=rank
    )
    if (other := namesake(turn, track.name)) and other.status == "open":
        raise already_there(other)
    track.name = free_name(turn.campaign, track)
    return turn.add(track)


def rank_of(rules: Rules, track: Thread) -> Rank:
    """If the game no longer has it, progress is marked a tick at a time."""
    kind = rules.track_named(track.track)
    ranks = (rank for rank in (kind.ranks if kind else ()) if rank.name == track.rank)
    return next(ranks, None) or Rank(name="No rank", ticks=1)


def mark(track: Thread, ticks: int) -> tuple[int, int]:
    before, track.ticks = track.ticks, within(track.ticks + ticks, 0, FULL_TRACK)
    return before, track.ticks


def is_a_fight(rules: Rules, track: Thread) -> bool:
    kind = rules.track_named(track.track)
    return bool(kind and kind.is_fight)


def is_with(track: Thread, foe: Character) -> bool:
    """A fight's track has the foe's name, and perhaps a number after it."""
    return fold(foe.name) in (fold(track.name), fold(track.name.rstrip("0123456789")))


def end_track(turn: Turn, rules: Rules, track: Thread) -> None:
    track.status = Thread.Status.CLOSED
    foes = [npc for npc in turn.stage if is_with(track, npc)] if is_a_fight(rules, track) else []
    if foes:
        foe = min(foes, key=lambda foe: foe.name != track.name)  # One of just that name, if any.
        foe.fate = Character.Fate.GONE
        send_off(turn, [foe])
