"""What to do next in a case, and its board."""

from collections.abc import Iterable
from dataclasses import replace

from django.urls import reverse

from characters.figures import Figure, define_figures, figure
from journal.adventure.cases import commands  # noqa: F401 (It adds its commands.)
from journal.adventure.cases.inquiring import (
    COLD_AFTER,
    inquiries_in,
    price_of_failure,
    review,
    topic_of,
    worth_making,
)
from journal.adventure.cases.tracking import current_case, progress
from journal.adventure.foes import challenges_against, foes_in_the_way, steps_against
from journal.adventure.region.atlas import open_atlas
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Case, Entry
from journal.play.actions.tables import TableRoll
from journal.play.challenges import Challenge, offer_to_try
from journal.play.guides import Guide, MapPanel, add_guide, is_in_an_adventure
from rolls.cases.board import Board, Dossier
from rolls.cases.inquiries import Inquiry
from rolls.names import fold, shorten

_MYSTERY = "mystery"
_TAKE_ONE_ON = Offer("Take on a case", "/case")

define_figures({"case_unsolved": "Unsolved: {text}"})


@add_guide
class CaseGuide(Guide):
    rank = 15

    def steps(self, turn: Turn) -> list[Offer]:
        case = _case_at_hand(turn)
        if case is None:
            return []
        if foes := foes_in_the_way(turn):
            return steps_against(turn, foes[0], challenges_against(turn, foes[0]))
        return [*_steps(turn, case), *turn.game.ways_to_recover(turn)]

    def openings(self, turn: Turn) -> list[Offer]:
        return [_TAKE_ONE_ON] if _MYSTERY in turn.campaign.builtin_packs else []

    def after(self, turn: Turn, entry: Entry) -> Iterable[Offer]:
        """Mystery's procedures roll clues with no truth behind them, and lead on to this."""
        facts = entry.facts
        if isinstance(facts, TableRoll) and fold(facts.result.pack) == _MYSTERY:
            is_detection = facts.result.procedure or facts.result.name in ("Case", "Suspect")
            if is_detection and not current_case(turn) and not is_in_an_adventure(turn):
                yield Offer("Play a case with a hidden truth", "/case")

    def challenges(self, turn: Turn) -> Iterable[Challenge]:
        case = _case_at_hand(turn)
        if case is None:
            return ()
        foes, board = foes_in_the_way(turn), case.board()
        against = challenges_against(turn, foes[0]) if foes else []
        last_resort = review(turn, case, board)
        inquiries = inquiries_in(turn, case, board).values()
        return [*against, *inquiries, *([last_resort] if last_resort else [])]

    def pressing(self, turn: Turn) -> list[Figure]:
        case = current_case(turn)
        return [figure("case_unsolved", text=case.name)] if case else []

    def map(self, turn: Turn) -> MapPanel | None:
        case = _case_at_hand(turn)
        if case is None:
            return None
        board, note = case.board(), []
        # By the place of the suspect that they are about. The searches are under None.
        buttons: dict[int | None, list[Offer]] = {}
        for inquiry, challenge in inquiries_in(turn, case, board).items():
            is_search = inquiry.verb == "search"
            about = f"{inquiry.verb.capitalize()}: {topic_of(case, inquiry)}"
            label = challenge.check.action if is_search else about
            offer = replace(offer_to_try(turn, challenge), label=label)
            buttons.setdefault(None if is_search else inquiry.target, []).append(offer)
        if case.failures and not case.whole.is_stage:
            note.append(f"Trail cooling: {min(case.failures, COLD_AFTER)} of {COLD_AFTER}")
        context = {
            "board": board,
            "searches": buttons.get(None, []),
            "suspects": [(each, buttons.get(each.place, [])) for each in board.suspects],
            "price": price_of_failure(turn, case) if buttons else "",
        }
        return MapPanel(
            case.name,
            "journal/adventure/case_board.html",
            context,
            note=" · ".join([progress(board), *note]),
            larger=reverse("subject", args=[turn.campaign.pk, case.number]),
            label="Case",
        )


def _case_at_hand(turn: Turn) -> Case | None:
    """It waits while the party is on the road, which has steps and a map of its own."""
    case = current_case(turn)
    atlas = open_atlas(turn) if case else None
    return None if atlas and atlas.trip else case


def _steps(turn: Turn, case: Case) -> list[Offer]:
    """Their order follows the board's and the player's own strikes, and never the truth."""
    board = case.board()
    challenges = inquiries_in(turn, case, board)
    inquiries = worth_making(board, challenges)
    last_resort = review(turn, case, board)
    if not inquiries:
        going_over = [offer_to_try(turn, last_resort)] if last_resort else []
        return [*going_over, *map(_accusation, board.standing or board.suspects)]

    # Each search is a button, and so is each suspect for the next kind of inquiry. The later kinds
    # ask whom, to keep the list short.
    first: list[Offer] = []
    whom: list[Offer] = []
    for verb in dict.fromkeys(inquiry.verb for inquiry in inquiries):
        alike = [inquiry for inquiry in inquiries if inquiry.verb == verb]
        if verb == "search" or not whom:
            first += [_step(turn, case, inquiry, challenges[inquiry]) for inquiry in alike]
        if verb != "search":
            whom.append(Offer(f"{verb.capitalize()}…", begins=f"/{verb} "))
    return _with_accusation(board, [*first, *whom[1:]])


def _step(turn: Turn, case: Case, inquiry: Inquiry, challenge: Challenge) -> Offer:
    """Everyone is worth questioning. Whom to tail or press depends on what is still missing."""
    offer = offer_to_try(turn, challenge)
    if inquiry.verb in ("search", "question"):
        return offer
    return replace(offer, remark=f"for {topic_of(case, inquiry)}, {offer.remark}")


def _with_accusation(board: Board, steps: list[Offer]) -> list[Offer]:
    if len(board.standing) == 1:
        return [_accusation(board.standing[0]), *steps]
    return [*steps, Offer("Accuse…", begins="/accuse ")]


def _accusation(suspect: Dossier) -> Offer:
    label = f"Accuse {shorten(suspect.name, 40)}"
    return Offer(label, f"/accuse #{suspect.number}", remark="ends the case")
