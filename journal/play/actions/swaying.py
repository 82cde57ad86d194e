"""A parley's check, which can win over an NPC in the scene."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from characters.figures import Figure, define_figures, figure
from characters.models import Character
from journal.entries import log
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.actions.standing import follow_change, now
from journal.play.actions.tables import TableRoll
from journal.play.challenges import Challenge, Trial, offer_to_try
from journal.play.guides import Guide, add_guide
from rolls.names import in_a_sentence
from rolls.tables.values import SuggestedCheck

_KEY = "sway"
_STAYS_OPEN_FOR = 10  # Entries.
_MOST_OFFERED = 4
_WARMER: dict[str, str] = {
    Character.Standing.ENEMY: Character.Standing.NEUTRAL,
    Character.Standing.NEUTRAL: Character.Standing.ALLY,
}
define_figures({"unmoved": "{text} is not moved"})


@add_guide
class Parleys(Guide):
    rank = 100
    is_heard_in_a_fight = True

    def challenges(self, turn: Turn) -> Iterable[Challenge]:
        if not turn.campaign.stage:
            return ()
        check = turn.until_next_entry("open parley", partial(_open_parley, turn))
        return _challenges(turn, check) if check else ()

    def after(self, turn: Turn, entry: Entry) -> Iterable[Offer]:
        facts = entry.facts
        if isinstance(facts, Trial) and any(each.key == "unmoved" for each in facts.outcome):
            return facts.rolled.next_steps(turn, entry)
        check = _swaying_check(entry)
        return [_offer(turn, each) for each in _challenges(turn, check)] if check else ()

    def added_to_check(self, turn: Turn, entry: Entry) -> dict[str, str]:
        check = _swaying_check(entry)
        return {"challenge": _KEY} if check and _challenges(turn, check) else {}


def _swaying_check(entry: Entry) -> SuggestedCheck | None:
    check = entry.facts.result.offers.check if isinstance(entry.facts, TableRoll) else None
    return check if check and check.sways else None


def _open_parley(turn: Turn) -> SuggestedCheck | None:
    """Each parley has one try."""
    for entry in log.last(turn.campaign, _STAYS_OPEN_FOR):
        if entry.kind == Trial.kind:
            return None
        if check := _swaying_check(entry):
            return check
    return None


def _challenges(turn: Turn, check: SuggestedCheck) -> list[Challenge]:
    """One for each who could be won over: enemies first, and then the latest to arrive."""
    npcs = [npc for npc in turn.standing if npc.standing in _WARMER]
    npcs.sort(key=lambda npc: (npc.standing != Character.Standing.ENEMY, -npc.last_on_stage))
    return [
        Challenge(
            _KEY if place == 1 else f"{_KEY}{place}",
            check,
            partial(_resolve, turn, npc),
            f"to win over {in_a_sentence(npc.name)}",
            (npc.number,),
        )
        for place, npc in enumerate(npcs[:_MOST_OFFERED], 1)
    ]


def _offer(turn: Turn, challenge: Challenge) -> Offer:
    name = turn.character(challenge.involves[0]).name
    check = replace(challenge.check, action=f"Win over {name}")
    return offer_to_try(turn, replace(challenge, check=check, stakes=""))


def _resolve(turn: Turn, npc: Character, succeeded: bool) -> list[Figure]:
    if not succeeded:
        return [figure("unmoved", text=npc.name)]
    npc.standing = _WARMER[npc.standing]
    follow_change(turn, npc, npc.standing)
    return [now(npc, npc.standing)]
