"""The thread that a site's or a town's trouble becomes, if the player takes it up."""

from collections.abc import Callable

from characters.figures import Figure, define_figures, figure
from journal.interfaces.highlights import WON, highlight_figures
from journal.interfaces.narration import define_tellings
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Entry, Thread
from journal.play.actions.threads import already_there, namesake
from journal.play.commands import Plan
from rolls.names import MAX_NAME, shorten

define_figures({"trouble_closed": "Closed: {text}"})
define_tellings({"trouble_closed": ""})
highlight_figures({"trouble_closed": WON})

TROUBLE = "trouble"


def offer_to_take_up(plan: Plan) -> Offer:
    name = shorten(plan.reading[-1], 40)
    return Offer("Set things right", f"/take {TROUBLE}", remark=f"a thread: {name}")


def plan_to_take_up(turn: Turn, name: str, keep: Callable[[int], None]) -> Plan:
    """`keep` hears the thread's number. One that the player has opened by this name will do."""

    def run() -> Entry:
        thread = namesake(turn, name)
        if thread and not (isinstance(thread, Thread) and thread.status == Thread.Status.OPEN):
            raise already_there(thread)
        thread = thread or turn.add(Thread(name=name))
        keep(thread.number)
        return turn.record_event("open_thread", thread)

    name = shorten(name, MAX_NAME)
    return Plan(["New thread", name], run)


def close_thread(thread: Thread | None) -> list[Figure]:
    """Unless there is none, or the player has ended it already."""
    if thread is None or thread.status != Thread.Status.OPEN:
        return []
    thread.status = Thread.Status.CLOSED
    return [figure("trouble_closed", text=thread.name)]
