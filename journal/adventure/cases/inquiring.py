"""The checks of a case. A failed inquiry still tells what it had to tell, and costs time."""

from dataclasses import replace

from characters.figures import Figure, define_figures, figure, words
from journal.interfaces.highlights import FOUND, highlight_figures
from journal.interfaces.narration import define_tellings
from journal.ledger.turn import Turn
from journal.models import Case
from journal.play.challenges import Challenge, or_else
from journal.play.guides import is_in_an_adventure, price_of_time, time_passes
from journal.play.memory import one_of
from rolls.cases.board import Board
from rolls.cases.inquiries import Finding, Inquiry, findings, leads_of, role_of
from rolls.cases.plans import HOUR
from rolls.names import shorten
from rolls.tables.values import SuggestedCheck

COLD_AFTER = 6  # Failures, in a case that has no adventure's clock to pay on.
REVIEW = "review"

define_figures(
    {
        "case_clue": "Clue: {text}",
        "case_fact": "Noted: {text}",
        "case_secret": "It comes out: {text}",
        "case_says": "“{text}”",
        "case_lead": "Somewhere new to search: {text}.",
        "case_cools": "The trail cools: {0} of {1}.",
        "case_cold": "The trail is cold. You must go on what you have.",
        "case_clue_again": "You come back to this. {text}",
        "case_fact_again": "Then there is this. {text}",
        "case_struck": "It cannot have been {text}.",
        "case_restored": "Nothing that you have filed clears {text}, who goes back on the list.",
        "case_all_fit": "Everyone who is left fits all that you have filed.",
    }
)
define_tellings(
    {
        "case_clue": "{text}",
        "case_fact": "{text}",
        "case_lead": "",
        "case_cold": "The trail is cold.",
    }
)
# A reader has had these once, and the reveal goes through them again.
define_tellings({"case_clue_again": "", "case_fact_again": ""})
highlight_figures({"case_clue": FOUND.within("case").with_its_lead_in()})

_FIGURES = {"clue": "case_clue", "fact": "case_fact", "says": "case_says"}
_MUDDLED = (
    "You read it all through again, and it stays a heap of paper.",
    "You lay it out on the floor in order, and somebody opens the door.",
    "By midnight you have proved that nobody did it.",
    "It all comes clear as you are falling asleep. In the morning your note says “feet?”",
    "You draw a line between each two things that are connected, and run out of ink.",
    "You explain it aloud to an empty chair, and the chair is not convinced.",
)
_GO_OVER = SuggestedCheck("Go over the board", "lore", 10, "fairly-easy")


def price_of_failure(turn: Turn, case: Case) -> str:
    return price_of_time(turn) if case.whole.is_stage else "the trail cools"


def is_too_late(turn: Turn, case: Case) -> bool:
    return case.whole.is_stage and not is_in_an_adventure(turn)


def is_cold(turn: Turn, case: Case) -> bool:
    return is_too_late(turn, case) if case.whole.is_stage else case.failures >= COLD_AFTER


def topic_of(case: Case, inquiry: Inquiry) -> str:
    """Of what the inquiry will bring to light, so that the player can ask for what is missing."""
    found = findings(case.whole, case.names, inquiry)
    piece = next(finding.piece for finding in found if finding.piece is not None)
    return case.whole.evidence[piece].topic


def inquiries_in(turn: Turn, case: Case, board: Board) -> dict[Inquiry, Challenge]:
    if is_cold(turn, case):
        return {}
    stakes = or_else(price_of_failure(turn, case))
    return {inquiry: _challenge(turn, case, board, inquiry, stakes) for inquiry in board.open}


def worth_making(board: Board, inquiries: dict[Inquiry, Challenge]) -> list[Inquiry]:
    """Those about someone who is struck off are left to the board."""
    return [i for i in inquiries if i.verb == "search" or not board.suspects[i.target].is_struck]


def _challenge(turn: Turn, case: Case, board: Board, inquiry: Inquiry, stakes: str) -> Challenge:
    def resolve(succeeded: bool) -> list[Figure]:
        case.made.append(inquiry.key)
        told = [_figure(finding) for finding in findings(case.whole, case.names, inquiry)]
        leads = case.board().places.items()
        told += [figure("case_lead", text=place) for n, place in leads if n not in board.places]
        return told if succeeded else [*told, *_setback(case), *_lose_time(turn, case)]

    involves = [case.number]
    if inquiry.verb != "search":
        involves.append(board.suspects[inquiry.target].number)
    return Challenge(inquiry.key, _check(case, board, inquiry), resolve, stakes, tuple(involves))


def _check(case: Case, board: Board, inquiry: Inquiry) -> SuggestedCheck:
    action = f"{inquiry.verb.capitalize()} {shorten(board.aim_of(inquiry), 40)}"
    check = SuggestedCheck(action, "speechcraft", 7, "fairly-easy")
    if inquiry.verb == "search":
        return replace(check, skill=leads_of(case.whole)[inquiry.target].skill)
    role = role_of(case.whole, inquiry.target)
    if inquiry.verb == "question":
        return replace(check, skill=role.question_skill)
    if inquiry.verb == "tail":
        return replace(check, skill=role.tail_skill)
    # A lie is easier to break with something that was seen.
    if board.suspects[inquiry.target].seen:
        return replace(check, stat="int")
    return replace(check, stat="int", dc=10, difficulty="medium")


def _figure(finding: Finding) -> Figure:
    if finding.kind == "fact" and finding.piece == HOUR:
        return figure("case_secret", text=finding.text)
    return figure(_FIGURES.get(finding.kind, "words"), text=finding.text)


def _setback(case: Case) -> list[Figure]:
    """None is told twice."""
    setbacks = case.whole.crime.setbacks
    return [words(setbacks[case.failures])] if case.failures < len(setbacks) else []


def _lose_time(turn: Turn, case: Case) -> list[Figure]:
    case.failures += 1
    if case.whole.is_stage:
        return time_passes(turn, "failure")
    if case.failures >= COLD_AFTER:
        return [figure("case_cold")]
    return [figure("case_cools", case.failures, COLD_AFTER)]


def review(turn: Turn, case: Case, board: Board) -> Challenge | None:
    """The last resort of a player who is stuck. It uses only what is on the board."""
    if case.reviews >= len(board.suspects) - 1 or len(board.standing) == 1:
        return None
    if is_too_late(turn, case) or worth_making(board, inquiries_in(turn, case, board)):
        return None

    def resolve(succeeded: bool) -> list[Figure]:
        case.reviews += 1
        if not succeeded:
            return [one_of(turn, _MUDDLED), *_lose_time(turn, case)]
        return _one_correction(case, board)

    return Challenge(
        REVIEW, _GO_OVER, resolve, or_else(price_of_failure(turn, case)), (case.number,)
    )


def _one_correction(case: Case, board: Board) -> list[Figure]:
    for suspect in board.suspects:
        if suspect.is_struck and not suspect.cleared_by:
            case.struck.remove(suspect.place)
            return [figure("case_restored", text=suspect.name)]
    for suspect in board.standing:
        if fact := suspect.cleared_by:
            case.struck.append(suspect.place)
            return [
                figure("case_clue_again", text=fact.context),
                figure("case_fact_again", text=fact.text),
                figure("case_struck", text=suspect.name),
            ]
    return [figure("case_all_fit")]
