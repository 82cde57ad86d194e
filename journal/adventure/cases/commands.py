"""The typed commands of a case. Its buttons send the same lines."""

from collections.abc import Iterable
from functools import partial

from django.db.models import QuerySet

from journal.adventure.cases.closing import accuse
from journal.adventure.cases.inquiring import inquiries_in, is_cold, is_too_late, topic_of
from journal.adventure.cases.opening import crimes_of, open_case, record_opening
from journal.adventure.cases.tracking import case_in_hand, current_case
from journal.adventure.whereabouts import CASE
from journal.entries.events import define_event
from journal.ledger.turn import Turn
from journal.models import Case, Entry
from journal.play.challenges import plan_challenge
from journal.play.commands import Choice, Command, Plan, add_command
from journal.play.guides import is_in_an_adventure
from journal.text.line import CommandLine
from rolls.cases.board import Board, Dossier
from rolls.cases.inquiries import Inquiry, Verb
from rolls.names import either, find
from rolls.refusal import Refusal
from solorpg.queries import first, prepared

define_event("strike", "{what} is struck off", story="You strike {what} off the list.")
define_event("unstrike", "{what} is a suspect again", story="You put {what} back on the list.")
define_event("resume_case", "{who} is taken up again")

_DONE = {"question": "questioned", "tail": "tailed", "press": "pressed"}
_COLD = "The trail is cold, so there is no more to learn. Go over the board, or /accuse someone."


def _take_suspect(line: CommandLine, board: Board) -> Dossier:
    names = either(suspect.name for suspect in board.suspects)
    if (number := line.take_reference()) is not None:
        for suspect in board.suspects:
            if suspect.number == number:
                return suspect
        raise Refusal(f"That is not one of this case's suspects. Name {names}.")
    typed, found = line.take_name(board.suspects, lambda suspect: suspect.name)
    if not typed:
        raise Refusal(f"Say whom: {names}. One word of the name will do.")
    return find(typed, found or board.suspects, "suspect", lambda suspect: suspect.name)


def _refuse_if_too_late(turn: Turn, case: Case) -> None:
    if is_too_late(turn, case):
        raise Refusal("It is too late for that. See what has come of it, with /adventure on.")


def _plan_inquiry(turn: Turn, case: Case, inquiry: Inquiry, line: CommandLine) -> Plan:
    _refuse_if_too_late(turn, case)
    if is_cold(turn, case):
        raise Refusal(_COLD)
    return plan_challenge(turn, inquiries_in(turn, case, case.board())[inquiry], line)


def _read_inquiry(verb: Verb, turn: Turn, line: CommandLine) -> Plan:
    case = case_in_hand(turn)
    board = case.board()
    suspect = _take_suspect(line, board)
    inquiry = Inquiry(verb, suspect.place)
    if inquiry.key in case.made:
        raise Refusal(f"You have {_DONE[verb]} {suspect.name} already. It is all on the board.")
    if inquiry not in board.open:
        raise Refusal(f"Question {suspect.name} first, so that there is a story to break.")
    return _plan_inquiry(turn, case, inquiry, line)


def plan_search(turn: Turn, line: CommandLine) -> Plan | None:
    """`/search`, outside a site. With only one place to search, it need not be named."""
    case = current_case(turn)
    if case is None:
        return None
    places = case.board().places
    if not places:
        raise Refusal("You have searched every place that you know of. Try the suspects.")
    typed, found = line.take_name(list(places), places.__getitem__)
    if not typed and len(places) > 1:
        raise Refusal(f"Say where: {either(places.values())}. One word of it will do.")
    leads = found or list(places)
    lead = find(typed, leads, "place to search", places.__getitem__) if typed else leads[0]
    return _plan_inquiry(turn, case, Inquiry("search", lead), line)


def _inquiry_choices(verb: Verb, turn: Turn) -> Iterable[Choice]:
    case = case_in_hand(turn)
    board = case.board()

    def is_struck(inquiry: Inquiry) -> bool:
        return verb != "search" and board.suspects[inquiry.target].is_struck

    def choice(inquiry: Inquiry) -> Choice:
        hint = "struck off" if is_struck(inquiry) else f"for {topic_of(case, inquiry)}"
        return Choice(board.aim_of(inquiry), hint)

    inquiries = [inquiry for inquiry in board.open if inquiry.verb == verb]
    return [choice(inquiry) for inquiry in sorted(inquiries, key=is_struck)]


search_choices = partial(_inquiry_choices, "search")


def _read_strike(turn: Turn, line: CommandLine) -> Plan:
    case = case_in_hand(turn)
    suspect = _take_suspect(line, case.board())
    note = line.take_note()

    def run() -> Entry:
        if suspect.is_struck:
            case.struck.remove(suspect.place)
        else:
            case.struck.append(suspect.place)
        event = "unstrike" if suspect.is_struck else "strike"
        return turn.record_event(event, case, note, what=suspect.name)

    reading = f"Put {suspect.name} back" if suspect.is_struck else f"Strike off {suspect.name}"
    return Plan([reading], run, note)


def _read_accuse(turn: Turn, line: CommandLine) -> Plan:
    case = case_in_hand(turn)
    _refuse_if_too_late(turn, case)
    suspect = None if line.take(["nobody"]) else _take_suspect(line, case.board())
    note = line.take_note()
    reading = f"Accuse {suspect.name}" if suspect else "Give the case up"
    return Plan([reading, "this ends the case"], lambda: accuse(turn, case, suspect, note), note)


def _suspect_choices(turn: Turn) -> Iterable[Choice]:
    suspects = sorted(case_in_hand(turn).board().suspects, key=lambda each: each.is_struck)
    return [Choice(s.name, "struck off" if s.is_struck else s.concept) for s in suspects]


def _resume(turn: Turn, case: Case) -> Entry:
    turn.campaign.whereabouts[CASE] = case.number
    return turn.record_event("resume_case", case)


def _read_case(turn: Turn, line: CommandLine) -> Plan:
    if case := current_case(turn):
        raise Refusal(f"“{case.name}” is still open. End it with /accuse, or /accuse nobody.")
    if is_in_an_adventure(turn):
        raise Refusal("An adventure is under way. Finish it first, or use /adventure abandon.")
    crimes, typed = crimes_of(turn), line.take_phrase()
    # One that an adventure's case pushed aside, or that has come back from the trash.
    waiting = first(turn.campaign.adopt(_last_open(turn.campaign.pk)))
    if waiting and not typed:
        return Plan([f"Back to {waiting.name}"], lambda: _resume(turn, waiting))
    crime = find(typed, crimes, "case", lambda each: each.name) if typed else None
    reading = ["A new case", crime.name if crime else ""]
    return Plan(reading, lambda: record_opening(turn, open_case(turn, crime)))


@prepared
def _last_open(campaign_id: int) -> QuerySet[Case]:
    cases = Case.objects.in_play().filter(campaign=campaign_id)
    return cases.filter(status="open", plan__is_stage=False).reverse()[:1]


add_command(
    "places",
    Command(
        name="case",
        does="Take on a mystery, with suspects and a board",
        read=_read_case,
        choices=lambda turn: [Choice(crime.name) for crime in crimes_of(turn)],
        uses_tables=True,
    ),
)
_INQUIRIES: dict[Verb, str] = {
    "question": "Hear a suspect's story",
    "tail": "Follow a suspect",
    "press": "Break a suspect's story",
}
for _verb, _does in _INQUIRIES.items():
    add_command(
        "places",
        Command(
            name=_verb,
            example="percy",
            does=_does,
            read=partial(_read_inquiry, _verb),
            choices=partial(_inquiry_choices, _verb),
            rolls=True,
        ),
    )
for _name, _does, _read in (
    ("strike", "Strike a suspect off, or put one back", _read_strike),
    ("accuse", "Name the culprit, and end the case", _read_accuse),
):
    add_command(
        "places",
        Command(name=_name, example="percy", does=_does, read=_read, choices=_suspect_choices),
    )
