"""The one view through which every action on the play screen goes."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from journal import keys, log
from journal.access import changing_campaign, own_campaign
from journal.facts.fights import Fight
from journal.facts.rolls import TableRoll
from journal.forms import FORMS
from journal.forms.base import cleaned
from journal.models import Campaign, Entry, Page
from journal.offers import offers, suggested_check
from journal.outcome import Outcome
from journal.panels import panels_for
from journal.turn import Turn
from rolls.refusal import Refusal


@require_POST
def act(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seen = request.POST.get("seen")
    try:
        with changing_campaign(request, campaign_id) as campaign:
            behind = seen != str(campaign.revision)
            turn = Turn(campaign)
            outcome = _carry_out(request, turn, behind=behind)
    except Refusal as refusal:
        # Nothing was saved, so whatever the turn changed in memory is dropped with it.
        campaign = own_campaign(request, campaign_id)
        behind, outcome = seen != str(campaign.revision), Outcome(refusal=str(refusal))
        turn = Turn(campaign)
    # A tab that is behind catches up, but not from under someone editing an old entry.
    if behind and outcome.neighbour is outcome.edited is outcome.removed is None:
        outcome.redraw = True
    if outcome.redraw or outcome.stepped:
        turn = Turn(campaign)
    context = _changes_to_draw(turn, outcome) | {"in_step": outcome.redraw or not behind}
    response = render(request, "journal/play/acted.html", context)
    response.status_code = 422 if outcome.refusal else 200
    response["Log-Appends"] = "yes" * bool(outcome.added and not outcome.redraw)
    return response


def _carry_out(request: HttpRequest, turn: Turn, *, behind: bool) -> Outcome:
    form_class = FORMS[turn.campaign.rules].get(request.POST.get("form", ""))
    if not form_class:
        raise Refusal(keys.INCOMPLETE)
    if not keys.first_use(turn.campaign, request.POST.get("key", "")):
        return Outcome(redraw=True)
    form = form_class(_unsaved_part(turn.campaign, request.POST), request.FILES)
    cleaned(form)
    hero = turn.hero if behind else None
    done = form.act(turn)
    if isinstance(done, Entry):
        is_unseen = hero and request.POST.get("hero", str(hero.number)) != str(hero.number)
        if hero and is_unseen and hero.number in done.facts.subjects():
            raise Refusal(f"Another tab has turned to {hero}. This one has caught up: try again.")
        # One click runs a procedure and makes its check ready.
        is_procedure = isinstance(done.facts, TableRoll) and done.facts.result.procedure
        return Outcome(added=done, setup=suggested_check(done.facts) if is_procedure else {})
    if isinstance(done, Page):
        return Outcome(notice=f"{done} now has a page in the world.")
    if done.stepped and behind:
        raise Refusal(
            "This tab had fallen behind, so nothing was changed. It has now caught up: "
            "look at the newest entry, and try again."
        )
    return done


def _unsaved_part(campaign: Campaign, sent: QueryDict) -> QueryDict:
    """If this text goes on from one whose answer was lost, and that did arrive, only the rest."""
    key, earlier = sent.get("continues_key", ""), sent.get("continues_text", "")
    if not keys.is_key(key) or keys.first_use(campaign, key):
        return sent
    rest = sent.copy()
    rest["text"] = sent.get("text", "").removeprefix(earlier)
    return rest


def _changes_to_draw(turn: Turn, outcome: Outcome) -> dict[str, Any]:
    """Only what changed, so that a plain roll costs no more than its own entry."""
    campaign = turn.campaign
    context: dict[str, Any] = {"campaign": campaign, "outcome": outcome, "panels": panels_for(turn)}
    cause = outcome.added or outcome.stepped
    changed = {change.on for change in cause.ledger} if cause else set()
    is_fight = cause and cause.kind == Fight.kind  # Even two misses say who is being fought.
    context["sheets_changed"] = outcome.redraw or is_fight or changed - {"thread", "clock"}
    context["threads_changed"] = outcome.redraw or changed & {"thread", "clock"}
    if outcome.redraw:
        context["stretch"] = stretch = log.older(campaign)
        newest = stretch.shown[-1:]
    elif outcome.stepped and outcome.removed:
        # The entry before it is the newest again, and gets its next steps back.
        context["edited"] = newest = log.older(campaign, count=1).shown
    else:
        newest = log.shown([outcome.added] if outcome.added else [])
        for name in ("edited", "placed"):
            context[name] = log.shown(filter(None, [getattr(outcome, name)]))
    if newest:
        context |= {"newest": newest[0], "offers": offers(turn, newest[0].entry)}
    return context
