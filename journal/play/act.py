"""The one view through which every action on the play screen goes, and its answer."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from journal.access import changing_campaign, own_campaign
from journal.entries import log
from journal.entries.handover import handover_in
from journal.ledger import keys
from journal.ledger.turn import Turn
from journal.ledger.undo import next_to_undo
from journal.models import Campaign, Entry, Receipt
from journal.play.actions.sentence import words_for_sentence
from journal.play.forms import ActionForm, cleaned, form_named
from journal.play.guides import check_to_make_ready
from journal.play.outcome import Outcome
from journal.play.panels import Panels, panels_for
from journal.play.parts import DrawnParts
from journal.play.redrawing import EVERY_PART, parts_touched, templates_of
from rolls.refusal import Refusal


@require_POST
def act(request: HttpRequest, campaign_id: int) -> HttpResponse:
    unlocked = own_campaign(request, campaign_id)
    try:
        form = _validated_form(request, unlocked)
        with changing_campaign(request, campaign_id) as campaign:
            behind = _is_behind(request, campaign)
            turn = Turn(campaign)
            outcome = _carry_out_once(request, form, turn, behind=behind)
    except Refusal as refusal:
        return _refuse(request, campaign_id, refusal)
    return _answer(request, turn, outcome, behind=behind)


@require_POST
def settle(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Tell a page what became of an action that it got no answer to, and catch the page up."""
    try:
        with changing_campaign(request, campaign_id) as campaign:
            behind = _is_behind(request, campaign)
            receipt = keys.settle(campaign, request.POST.get("key", ""))
    except Refusal as refusal:
        return _refuse(request, campaign_id, refusal)
    made = campaign.entries.filter(number=receipt.entry_number or 0).first()
    outcome = Outcome(words=words_for_sentence(made) if made else "")
    return _answer(request, Turn(campaign), outcome, behind=behind, receipt=receipt)


def _is_behind(request: HttpRequest, campaign: Campaign) -> bool:
    return request.POST.get("seen") != str(campaign.revision)


def _refuse(request: HttpRequest, campaign_id: int, refusal: Refusal) -> HttpResponse:
    # Nothing was saved, so the campaign is read again, without what the turn changed in memory.
    campaign = own_campaign(request, campaign_id)
    outcome = Outcome(refusal=str(refusal))
    return _answer(request, Turn(campaign), outcome, behind=_is_behind(request, campaign))


def _answer(
    request: HttpRequest,
    turn: Turn,
    outcome: Outcome,
    *,
    behind: bool,
    receipt: Receipt | None = None,
) -> HttpResponse:
    if behind:
        outcome.redraw = True
    if outcome.redraw or outcome.stepped or outcome.has_new_rules:
        turn = Turn(turn.campaign)
    drawn = DrawnParts("" if outcome.redraw else request.POST.get("drawn", ""))
    context = _entries_to_draw(turn, outcome) | {"receipt": receipt}
    context |= _parts_to_draw(context["panels"], outcome, drawn, is_empty="newest" not in context)
    response = render(request, "journal/play/acted.html", context)
    response.status_code = 422 if outcome.refusal else 200
    if outcome.added and not outcome.redraw:
        response["Log-Appends"] = "yes"
    if context.get("being_edited"):
        response["Log-Keeps-Place"] = "yes"
    return response


def _carry_out_once(request: HttpRequest, form: ActionForm, turn: Turn, *, behind: bool) -> Outcome:
    receipt = keys.claim(turn.campaign, request.POST.get("key", ""))
    if receipt is None:
        return Outcome(redraw=True)
    outcome = _carry_out(request, form, turn, behind=behind)
    receipt.carried_out = not outcome.refusal
    if entry := outcome.added or outcome.placed or outcome.edited:
        receipt.entry_number, receipt.edition = entry.number, entry.edition
    receipt.save()
    return outcome


def _validated_form(request: HttpRequest, campaign: Campaign) -> ActionForm:
    """Validating redraws a picture and parses a text, so it is done before taking the lock."""
    form_class = form_named(campaign.game, request.POST.get("form", ""))
    if not form_class:
        raise Refusal(keys.INCOMPLETE)
    form = form_class(request.POST, request.FILES)
    cleaned(form)
    form.prepare(campaign)
    return form


def _carry_out(request: HttpRequest, form: ActionForm, turn: Turn, *, behind: bool) -> Outcome:
    hero = turn.hero if behind else None
    done = form.carry_out(turn)
    if isinstance(done, Entry) and done.session_id is None:
        return Outcome(unlisted=done, notice=done.card().title)
    if isinstance(done, Entry):
        is_unseen = hero and request.POST.get("hero", str(hero.number)) != str(hero.number)
        if hero and is_unseen and hero.number in done.facts.subjects():
            raise Refusal(f"Another tab has turned to {hero}. This one has caught up: try again.")
        setup = check_to_make_ready(turn, done)
        # After a handover, links further up the page lead somewhere else.
        redraw = handover_in(done) is not None
        return Outcome(added=done, setup=setup, redraw=redraw, words=words_for_sentence(done))
    if done.stepped and behind:
        raise Refusal(
            "This tab had fallen behind, so nothing was changed. It has now caught up: "
            "look at the newest entry, and try again."
        )
    return done


def _entry_being_edited(campaign: Campaign, outcome: Outcome) -> Entry | None:
    """Where on the page the player is at work, if that is not its end."""
    if outcome.added or outcome.stepped:
        return None
    if outcome.removed and not outcome.placed:
        return campaign.entries.on_page().before(outcome.removed).last()
    return outcome.placed or outcome.edited


def _log_page_with(campaign: Campaign, entry: Entry | None) -> log.LogPage:
    """The newest entries, unless that would take this one from under the player."""
    newest = log.older(campaign)
    if entry is None or any(shown.entry == entry for shown in newest.shown):
        return newest
    return log.around(campaign, entry)


def _parts_to_draw(
    panels: Panels, outcome: Outcome, drawn: DrawnParts, *, is_empty: bool
) -> dict[str, Any]:
    """Only what may have changed. Of those parts, the template sends any that come out anew."""
    added = outcome.added
    if outcome.redraw or outcome.has_new_rules:
        parts = set(EVERY_PART)
    else:
        cause = added or outcome.stepped or outcome.unlisted
        parts = parts_touched(panels, cause) if cause else set()
    if outcome.stepped and is_empty:
        parts.add("welcome")
    if added and added.chance is not None and added.kind != "trial":
        parts.add("repeat")
    is_lately = False
    if outcome.removed or outcome.edited:
        parts |= {"steps", "lately"}  # Its offers, and its line under Lately.
    elif added and "lately" in parts and "company" not in parts:
        # The page has the older lines under Lately, so a new entry sends only its own.
        is_lately = True
        parts.remove("lately")
        drawn.forget("lately")
    return {"parts": templates_of(parts, panels.templates), "drawn": drawn, "is_lately": is_lately}


def _entries_to_draw(turn: Turn, outcome: Outcome) -> dict[str, Any]:
    campaign = turn.campaign
    context: dict[str, Any] = {"campaign": campaign, "outcome": outcome, "panels": panels_for(turn)}
    context["is_update"] = not outcome.redraw
    if outcome.redraw:
        context["being_edited"] = being_edited = _entry_being_edited(campaign, outcome)
        context["log_page"] = log_page = _log_page_with(campaign, being_edited)
        newest = [] if log_page.has_newer else log_page.shown[-1:]
    elif outcome.stepped and outcome.removed:
        # The entry before it is the newest again, and gets its next steps back.
        context["edited"] = newest = log.shown(log.last(campaign))
    else:
        newest = log.shown([outcome.added] if outcome.added else [])
        context["edited"] = log.shown([outcome.edited] if outcome.edited else [])
        context["placed"] = log.shown([outcome.placed] if outcome.placed else [])
        others = (outcome.placed, outcome.removed, outcome.edited, outcome.unlisted)
        if not outcome.added and any(others):
            newest = _redraw_newest(campaign, context)
    if newest:
        entry = newest[0].entry
        context |= {"newest": newest[0], "offers": context["panels"].under(entry)}
        is_just_made = outcome.added and not outcome.redraw
        context["can_undo"] = is_just_made or next_to_undo(campaign) == entry
    return context


def _redraw_newest(campaign: Campaign, context: dict[str, Any]) -> list[log.Shown]:
    """After a change further up, the last entry may no longer be the one that Undo takes back."""
    newest = log.shown(log.last(campaign))
    if newest and newest[0] not in (*context["edited"], *context["placed"]):
        context["edited"] += newest
    return newest
